let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function randomWord(size) {
  return Array.from({ length: size }, () => String.fromCharCode(97 + randomBelow(7))).join("");
}
function distance(a, b) {
  const table = [Int32Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = new Int32Array(b.length + 1);
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const cost = a.charCodeAt(i - 1) === b.charCodeAt(j - 1) ? 0 : 1;
      row[j] = Math.min(table[i - 1][j] + 1, row[j - 1] + 1, table[i - 1][j - 1] + cost);
    }
    table.push(row);
  }
  return table[a.length][b.length];
}
let total = 0;
for (let n = Number(process.argv[2]); n > 0; n--) total += distance(randomWord(1000), randomWord(1000));
console.log("total " + total);

let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function fraction(top, bottom) {
  let a = top < 0n ? -top : top, b = bottom;
  while (b) [a, b] = [b, a % b];
  return { top: top / a, bottom: bottom / a };
}
const minus = (a, b) => fraction(a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom);
const times = (a, b) => fraction(a.top * b.top, a.bottom * b.bottom);
// Each divisor is positive, as the diagonal dominates.
const over = (a, b) => fraction(a.top * b.bottom, a.bottom * b.top);
let total = 0n;
for (let n = Number(process.argv[2]); n > 0; n--) {
  const rows = Array.from({ length: 12 }, (_, i) =>
    Array.from({ length: 13 }, () => fraction(BigInt(randomBelow(9)), 1n)).fill(fraction(100n, 1n), i, i + 1));
  for (let i = 0; i < 12; i++) {
    for (let j = 0; j < 12; j++) {
      if (j === i) continue;
      const factor = over(rows[j][i], rows[i][i]);
      rows[j] = rows[j].map((item, k) => minus(item, times(factor, rows[i][k])));
    }
  }
  const x = over(rows[0][12], rows[0][0]);
  total += ((x.top + x.bottom) * 1000000n) / x.bottom;
}
console.log("total " + total);

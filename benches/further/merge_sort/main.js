let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function mergeSort(xs, before) {
  if (xs.length < 2) return xs;
  const left = mergeSort(xs.slice(0, xs.length >> 1), before), right = mergeSort(xs.slice(xs.length >> 1), before);
  const merged = [];
  for (let i = 0, j = 0; i + j < xs.length;)
    merged.push(i === left.length || (j < right.length && before(right[j], left[i])) ? right[j++] : left[i++]);
  return merged;
}
let checksum = 0;
for (let n = Number(process.argv[2]); n > 0;) {
  const records = [];
  for (; n > 0 && records.length < 10000; n--) records.push([randomBelow(100000), records.length]);
  checksum = (checksum * 31 + mergeSort(records, (a, b) => a[0] < b[0])[50][1]) % 1000003;
}
console.log("checksum " + checksum);

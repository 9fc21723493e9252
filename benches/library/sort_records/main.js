const total = Number(process.argv[2]);
const size = Number(process.argv[3]);
let seed = 1;
let check = 0;
for (let pass = 0; pass < total; pass += size) {
  const names = [];
  const records = [];
  for (let i = 0; i < size; i++) {
    seed = (seed * 48271) % 2147483647;
    names.push("user" + seed);
    records.push([seed, seed % 1000]);
  }
  const middle = size >> 1;
  check += names.sort()[middle].charCodeAt(6);
  check += records.toSorted((a, b) => a[0] - b[0])[middle][1];
  check += records.sort((a, b) => b[1] - a[1] || a[0] - b[0])[middle][0] % 1000;
}
console.log(check);

const total = Number(process.argv[2]);
const size = Number(process.argv[3]);
let seed = 1;
let check = 0;
for (let pass = 0; pass < total; pass += size) {
  const integers = new Int32Array(size);
  const floats = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    seed = (seed * 48271) % 2147483647;
    integers[i] = seed;
    floats[i] = (seed % 1000003) / 8;
  }
  const middle = size >> 1;
  check = (check + integers.sort()[middle] + floats.sort()[middle] * 8) % 1000000007;
}
console.log(check);

const total = Number(process.argv[2]);
const size = Number(process.argv[3]);
let seed = 1;
let check = 0;
const names = Array.from({ length: size }, (_, i) => "key" + i);
for (let pass = 0; pass < total; pass += size) {
  const byNumber = new Map();
  const byName = new Map();
  for (let i = 0; i < size; i++) {
    seed = (seed * 48271) % 2147483647;
    const number = (seed % size) * 1009;
    const name = names[seed % size];
    byNumber.set(number, (byNumber.get(number) ?? 0) + 1);
    byName.set(name, (byName.get(name) ?? 0) + (i % 7));
  }
  for (let i = 0; i < size; i++) {
    if (byNumber.has(i * 1009)) check += byName.get(names[i]);
    if (i % 2 === 0) byNumber.delete(i * 1009);
  }
  for (const [number, count] of byNumber) check += (number % 10) * count;
}
console.log(check);

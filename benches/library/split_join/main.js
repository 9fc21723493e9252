const total = Number(process.argv[2]);
const size = Number(process.argv[3]);
const kinds = Number(process.argv[4]);
let seed = 1;
let check = 0;
const vocabulary = Array.from({ length: kinds }, (_, i) => "ab".repeat(i % 5) + i);
vocabulary[7] = "naïve";
for (let pass = 0; pass < total; pass += size) {
  let words = [];
  for (let i = 0; i < size; i++) {
    seed = (seed * 48271) % 2147483647;
    words.push(vocabulary[seed % kinds]);
  }
  for (const separator of [",", " ", "; ", "\t", "<=>"]) words = words.join(separator).split(separator);
  check += words.length + words[size - 1].charCodeAt(0);
}
console.log(check);

const total = Number(process.argv[2]);
const size = Number(process.argv[3]);
let seed = 1;
let check = 0;
for (let pass = 0; pass < total; pass += size) {
  let records = [];
  for (let i = 0; i < size; i++) {
    seed = (seed * 48271) % 2147483647;
    records.push({
      id: seed,
      name: "customer " + (seed % 9973),
      note: ["", 'said "hello"\n', "prefers the café on the corner", "none"][seed % 4],
      balance: ((seed % 100000) * 2 + 1) / 200,
      active: seed % 3 === 0,
      orders: [seed % 10, seed % 1000, null],
      address: { city: "Leeds", zip: seed % 90000 },
    });
  }
  for (let trip = 0; trip < 3; trip++) {
    const text = JSON.stringify(records);
    records = JSON.parse(text);
    check += records[size - 1].address.zip;
  }
}
console.log(check);

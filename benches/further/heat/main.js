function sweep(plate) {
  for (let y = 1; y < plate.length - 1; y++)
    for (let x = 1; x < plate[y].length - 1; x++)
      plate[y][x] = (plate[y - 1][x] + plate[y + 1][x] + plate[y][x - 1] + plate[y][x + 1]) / 4;
}
const plate = Array.from({ length: 128 }, () => new Float64Array(128).fill(1).fill(100, 0, 1));
for (let n = Number(process.argv[2]); n > 0; n--) sweep(plate);
console.log(plate[64][2].toFixed(9));

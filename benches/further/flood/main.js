let randomState = 1;
function randomBelow(limit) {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return (randomState >>> 8) % limit;
}
function reachable(maze) {
  const steps = [[1, 0], [0, 1], [-1, 0], [0, -1]], depths = new Map([[150 * 300 + 150, 0]]), queue = [[150, 150]];
  let total = 0;
  for (const cell of queue) {
    const depth = depths.get(cell[1] * 300 + cell[0]);
    total += depth;
    for (const step of steps) {
      const x = cell[0] + step[0], y = cell[1] + step[1];
      if (x < 0 || y < 0 || x >= 300 || y >= 300 || maze[y][x] === "#" || depths.has(y * 300 + x)) continue;
      depths.set(y * 300 + x, depth + 1);
      queue.push([x, y]);
    }
  }
  return total;
}
const range = [...Array(300).keys()];
let total = 0;
for (let n = Number(process.argv[2]); n > 0; n--)
  total += reachable(range.map(() => range.map(() => "#...."[randomBelow(5)]).join("")));
console.log("total " + total);

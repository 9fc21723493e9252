const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const scale = (a, k) => ({ x: a.x * k, y: a.y * k, z: a.z * k });
const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
const normalise = (a) => scale(a, 1 / Math.sqrt(dot(a, a)));
function meet(sphere, origin, direction) {
  const offset = minus(sphere.centre, origin), along = dot(offset, direction);
  const square = along * along - dot(offset, offset) + sphere.radius * sphere.radius;
  return square < 0 ? -1 : along - Math.sqrt(square);
}
function trace(spheres, origin, direction, depth) {
  let nearest = 1000000, found = -1;
  for (let i = 0; i < spheres.length; i++) {
    const distance = meet(spheres[i], origin, direction);
    if (distance > 0.001 && distance < nearest) {
      nearest = distance;
      found = i;
    }
  }
  if (found < 0 || depth === 0) return 0.5 + direction.y / 2;
  const point = plus(origin, scale(direction, nearest)), normal = normalise(minus(point, spheres[found].centre));
  return 0.1 + 0.8 * trace(spheres, point, minus(direction, scale(normal, 2 * dot(direction, normal))), depth - 1);
}
const n = Number(process.argv[2]);
const spheres = Array.from({ length: 12 }, (_, k) => ({
  centre: { x: (k % 4) * 2 - 3, y: (k % 3) * 2 - 2, z: 8 + (k % 2) },
  radius: 0.9,
}));
let total = 0;
for (let y = 0; y < n; y++)
  for (let x = 0; x < n; x++)
    total += trace(spheres, { x: 0, y: 0, z: 0 }, normalise({ x: x / n - 0.5, y: y / n - 0.5, z: 1 }), 5);
console.log(total.toFixed(4));

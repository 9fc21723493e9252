local function plus(a, b) return { a[1] + b[1], a[2] + b[2], a[3] + b[3] } end
local function minus(a, b) return { a[1] - b[1], a[2] - b[2], a[3] - b[3] } end
local function scale(a, k) return { a[1] * k, a[2] * k, a[3] * k } end
local function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
local function normalise(a) return scale(a, 1 / math.sqrt(dot(a, a))) end
local function meet(sphere, origin, direction)
  local offset = minus(sphere[1], origin)
  local along = dot(offset, direction)
  local square = along * along - dot(offset, offset) + sphere[2] * sphere[2]
  if square < 0 then return -1 end
  return along - math.sqrt(square)
end
local function trace(spheres, origin, direction, depth)
  local nearest, found = 1000000, nil
  for i = 1, #spheres do
    local distance = meet(spheres[i], origin, direction)
    if distance > 0.001 and distance < nearest then nearest, found = distance, i end
  end
  if not found or depth == 0 then return 0.5 + direction[2] / 2 end
  local point = plus(origin, scale(direction, nearest))
  local normal = normalise(minus(point, spheres[found][1]))
  return 0.1 + 0.8 * trace(spheres, point, minus(direction, scale(normal, 2 * dot(direction, normal))), depth - 1)
end
local n, spheres, total = tonumber(arg[1]), {}, 0
for k = 0, 11 do spheres[k + 1] = { { k % 4 * 2 - 3, k % 3 * 2 - 2, 8 + k % 2 }, 0.9 } end
for y = 0, n - 1 do
  for x = 0, n - 1 do total = total + trace(spheres, { 0, 0, 0 }, normalise({ x / n - 0.5, y / n - 0.5, 1 }), 5) end
end
print(string.format("%.4f", total))

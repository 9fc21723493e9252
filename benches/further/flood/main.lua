local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local function reachable(maze)
  local steps = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
  local depths, queue, total = { [150 * 300 + 150] = 0 }, { { 150, 150 } }, 0
  for _, cell in ipairs(queue) do
    local depth = depths[cell[2] * 300 + cell[1]]
    total = total + depth
    for _, step in ipairs(steps) do
      local x, y = cell[1] + step[1], cell[2] + step[2]
      if x >= 0 and y >= 0 and x < 300 and y < 300 and maze[y]:byte(x + 1) ~= 35 and not depths[y * 300 + x] then
        depths[y * 300 + x] = depth + 1
        queue[#queue + 1] = { x, y }
      end
    end
  end
  return total
end
local total = 0
for _ = 1, tonumber(arg[1]) do
  local maze = {}
  for y = 0, 299 do
    local row = {}
    for x = 1, 300 do row[x] = random_below(5) == 0 and "#" or "." end
    maze[y] = table.concat(row)
  end
  total = total + reachable(maze)
end
print(string.format("total %d", total))

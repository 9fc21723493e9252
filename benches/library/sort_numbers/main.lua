local total = tonumber(arg[1])
local size = tonumber(arg[2])
local seed = 1
local check = 0
for _ = 0, total - 1, size do
  local integers, floats = {}, {}
  for i = 1, size do
    seed = seed * 48271 % 2147483647
    integers[i] = seed
    floats[i] = seed % 1000003 / 8
  end
  table.sort(integers)
  table.sort(floats)
  local middle = math.floor(size / 2) + 1
  check = (check + integers[middle] + floats[middle] * 8) % 1000000007
end
print(check)

local total = tonumber(arg[1])
local size = tonumber(arg[2])
local seed = 1
local check = 0
for _ = 0, total - 1, size do
  local names, records, copy = {}, {}, {}
  for i = 1, size do
    seed = seed * 48271 % 2147483647
    names[i] = "user" .. seed
    records[i] = { seed, seed % 1000 }
    copy[i] = records[i]
  end
  local middle = math.floor(size / 2) + 1
  table.sort(names)
  table.sort(copy, function(a, b) return a[1] < b[1] end)
  table.sort(records, function(a, b) return a[2] > b[2] or (a[2] == b[2] and a[1] < b[1]) end)
  check = check + names[middle]:byte(7) + copy[middle][2] + records[middle][1] % 1000
end
print(check)

local total = tonumber(arg[1])
local size = tonumber(arg[2])
local seed = 1
local check = 0
local names = {}
for i = 0, size - 1 do names[i] = "key" .. i end
for _ = 0, total - 1, size do
  local by_number, by_name = {}, {}
  for i = 0, size - 1 do
    seed = seed * 48271 % 2147483647
    local number = seed % size * 1009
    local name = names[seed % size]
    by_number[number] = (by_number[number] or 0) + 1
    by_name[name] = (by_name[name] or 0) + i % 7
  end
  for i = 0, size - 1 do
    if by_number[i * 1009] then check = check + by_name[names[i]] end
    if i % 2 == 0 then by_number[i * 1009] = nil end
  end
  for number, count in pairs(by_number) do check = check + number % 10 * count end
end
print(check)

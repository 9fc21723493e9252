local new_table = require("table.new")
local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local function slice(xs, from, to) return table.move(xs, from, to, 1, new_table(to - from + 1, 0)) end
local function merge_sort(xs, before)
  if #xs < 2 then return xs end
  local half = bit.rshift(#xs, 1)
  local left, right = merge_sort(slice(xs, 1, half), before), merge_sort(slice(xs, half + 1, #xs), before)
  local merged, i, j = new_table(#xs, 0), 1, 1
  for k = 1, #xs do
    if i > half or (right[j] and before(right[j], left[i])) then merged[k], j = right[j], j + 1
    else merged[k], i = left[i], i + 1 end
  end
  return merged
end
local n, checksum = tonumber(arg[1]), 0
while n > 0 do
  local records = {}
  for i = 1, math.min(n, 10000) do records[i] = { random_below(100000), i - 1 } end
  n = n - #records
  checksum = (checksum * 31 + merge_sort(records, function(a, b) return a[1] < b[1] end)[51][2]) % 1000003
end
print("checksum " .. checksum)

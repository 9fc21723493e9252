local new_table = require("table.new")
local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local function random_word(size)
  local letters = {}
  for i = 1, size do letters[i] = string.char(97 + random_below(7)) end
  return table.concat(letters)
end
local function distance(a, b)
  local rows = { [0] = {} }
  for j = 0, #b do rows[0][j] = j end
  for i = 1, #a do
    local row = new_table(#b, 0)
    row[0] = i
    for j = 1, #b do
      local cost = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + cost)
    end
    rows[i] = row
  end
  return rows[#a][#b]
end
local total = 0
for _ = 1, tonumber(arg[1]) do total = total + distance(random_word(1000), random_word(1000)) end
print("total " .. total)

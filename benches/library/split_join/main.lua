local function split(text, separator)
  local pieces, count, start = {}, 0, 1
  while true do
    local found = text:find(separator, start, true)
    count = count + 1
    if not found then
      pieces[count] = text:sub(start)
      return pieces
    end
    pieces[count] = text:sub(start, found - 1)
    start = found + #separator
  end
end

local total = tonumber(arg[1])
local size = tonumber(arg[2])
local kinds = tonumber(arg[3])
local seed = 1
local check = 0
local vocabulary = {}
for i = 0, kinds - 1 do vocabulary[i] = ("ab"):rep(i % 5) .. i end
vocabulary[7] = "naïve"
for _ = 0, total - 1, size do
  local words = {}
  for i = 1, size do
    seed = seed * 48271 % 2147483647
    words[i] = vocabulary[seed % kinds]
  end
  for _, separator in ipairs({ ",", " ", "; ", "\t", "<=>" }) do
    words = split(table.concat(words, separator), separator)
  end
  check = check + #words + words[size]:byte(1)
end
print(check)

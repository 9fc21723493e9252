local buffer = require("string.buffer")
local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local function generate(size)
  local words = { "the ", "quick ", "brown ", "fox ", "jumps ", "over ", "a ", "lazy ", "dog ", "and ", "runs ", "away. " }
  local out = buffer.new()
  while #out < size do out:put(words[random_below(12) + 1]) end
  return out:tostring()
end
local function compress(text)
  local known, codes, phrase, next_code = {}, {}, "", 128
  for code = 0, 127 do known[string.char(code)] = code end
  for i = 1, #text do
    local longer = phrase .. text:sub(i, i)
    if known[longer] then
      phrase = longer
    else
      codes[#codes + 1], known[longer] = known[phrase], next_code
      phrase, next_code = text:sub(i, i), next_code + 1
    end
  end
  codes[#codes + 1] = known[phrase]
  return codes
end
local function expand(codes)
  local phrases, out = {}, buffer.new()
  for code = 0, 127 do phrases[code] = string.char(code) end
  local previous = phrases[codes[1]]
  out:put(previous)
  for i = 2, #codes do
    local phrase = phrases[codes[i]] or previous .. previous:sub(1, 1)
    out:put(phrase)
    phrases[126 + i], previous = previous .. phrase:sub(1, 1), phrase
  end
  return out:tostring()
end
local total = 0
for _ = 1, tonumber(arg[1]) do
  local text = generate(200000)
  local codes = compress(text)
  if expand(codes) == text then total = total + #codes end
end
print("codes " .. total)

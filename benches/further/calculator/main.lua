local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local operators = { [0] = "+", "-", "*" }
local function generate(depth)
  if depth == 0 then return random_below(3) == 0 and "width" or tostring(random_below(1000)) end
  return "(" .. generate(depth - 1) .. " " .. operators[random_below(3)] .. " " .. generate(depth - 1) .. ")"
end
local function is_digit(c) return c >= 48 and c <= 57 end
local function is_letter(c) return c >= 97 and c <= 122 end
local function lex(text)
  local tokens, i = {}, 1
  while i <= #text do
    local c, start = text:byte(i), i
    if is_digit(c) then
      while is_digit(text:byte(i)) do i = i + 1 end
      tokens[#tokens + 1] = { "number", tonumber(text:sub(start, i - 1)) }
    elseif is_letter(c) then
      while is_letter(text:byte(i)) do i = i + 1 end
      tokens[#tokens + 1] = { "name", text:sub(start, i - 1) }
    else
      if c ~= 32 then tokens[#tokens + 1] = { "symbol", text:sub(i, i) } end
      i = i + 1
    end
  end
  return tokens
end
local function parse(tokens, p)
  if tokens[p][1] ~= "symbol" then return tokens[p], p + 1 end
  local left, middle = parse(tokens, p + 1)
  local right, after = parse(tokens, middle + 1)
  return { "binary", tokens[middle][2], left, right }, after + 1
end
local function compile(tree, code)
  if tree[1] == "binary" then compile(tree[4], compile(tree[3], code)) end
  code[#code + 1] = { tree[1] == "number" and "push" or tree[1] == "name" and "load" or "apply", tree[2] }
  return code
end
local function execute(code, width)
  local stack, top = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 0
  for pc = 1, #code do
    local name, operand = code[pc][1], code[pc][2]
    if name == "apply" then
      top = top - 1
      local a, b = stack[top], stack[top + 1]
      stack[top] = (operand == "+" and a + b or operand == "-" and a - b + 10007 or a * b) % 10007
    else
      top = top + 1
      stack[top] = name == "push" and operand or width
    end
  end
  return stack[1]
end
local total = 0
for _ = 1, tonumber(arg[1]) do
  local code = compile(parse(lex(generate(9)), 1), {})
  for width = 0, 4 do total = total + execute(code, width) end
end
print("total " .. total)

local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local Node = {}
Node.__index = Node
function Node:insert(node)
  if node.key < self.key then
    if self.left then return self.left:insert(node) end
    self.left = node
  else
    if self.right then return self.right:insert(node) end
    self.right = node
  end
end
local function height(node) return node and 1 + math.max(height(node.left), height(node.right)) or 0 end
local n, root, total = tonumber(arg[1]), false, 0
for i = 1, n do
  local node = setmetatable({ key = random_below(1000000), left = false, right = false }, Node)
  if root then root:insert(node) else root = node end
  if i % 50000 == 0 or i == n then total, root = total + height(root), false end
end
print("total " .. total)

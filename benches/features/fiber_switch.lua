local generator = coroutine.wrap(function(i)
  while true do i = i + coroutine.yield(i) end
end)

local total = 0
for _ = 1, tonumber(arg[1]) do total = total + generator(1) end
print(string.format("%d", total))

local random_state = 1
local function random_below(limit)
  random_state = (random_state * 1664525 + 1013904223) % 4294967296
  return bit.rshift(random_state, 8) % limit
end
local function sift_up(heap, size, entry)
  local i = size + 1
  while i > 1 and heap[bit.rshift(i, 1)][1] > entry[1] do
    heap[i] = heap[bit.rshift(i, 1)]
    i = bit.rshift(i, 1)
  end
  heap[i] = entry
end
local function take_least(heap, size)
  local top, last, i = heap[1], heap[size], 1
  size = size - 1
  while 2 * i <= size do
    local child = 2 * i
    if child < size and heap[child + 1][1] < heap[child][1] then child = child + 1 end
    if heap[child][1] >= last[1] then break end
    heap[i] = heap[child]
    i = child
  end
  heap[i] = last
  return top
end
local graph, total = {}, 0
for node = 0, 19999 do
  local edges = { { (node + 1) % 20000, 1000 } }
  for k = 2, 6 do edges[k] = { random_below(20000), 1 + random_below(1000) } end
  graph[node] = edges
end
for source = 0, tonumber(arg[1]) - 1 do
  local best, heap, size = {}, { { 0, source } }, 1
  for node = 0, 19999 do best[node] = 1000000000 end
  best[source] = 0
  while size > 0 do
    local entry = take_least(heap, size)
    size = size - 1
    if entry[1] == best[entry[2]] then
      for _, edge in ipairs(graph[entry[2]]) do
        local distance = entry[1] + edge[2]
        if distance < best[edge[1]] then
          best[edge[1]] = distance
          sift_up(heap, size, { distance, edge[1] })
          size = size + 1
        end
      end
    end
  end
  for node = 0, 19999 do total = total + best[node] end
end
print(string.format("total %d", total))

local plate = {}
for y = 1, 128 do
  plate[y] = { 100 }
  for x = 2, 128 do plate[y][x] = 1 end
end
for _ = 1, tonumber(arg[1]) do
  for y = 2, #plate - 1 do
    for x = 2, #plate[y] - 1 do
      plate[y][x] = (plate[y - 1][x] + plate[y + 1][x] + plate[y][x - 1] + plate[y][x + 1]) / 4
    end
  end
end
print(string.format("%.9f", plate[65][3]))

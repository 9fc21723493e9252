local json = require("cjson")
local total = tonumber(arg[1])
local size = tonumber(arg[2])
local notes = { "", 'said "hello"\n', "prefers the café on the corner", "none" }
local seed = 1
local check = 0
for _ = 0, total - 1, size do
  local records = {}
  for i = 1, size do
    seed = seed * 48271 % 2147483647
    records[i] = {
      id = seed,
      name = "customer " .. seed % 9973,
      note = notes[seed % 4 + 1],
      balance = (seed % 100000 * 2 + 1) / 200,
      active = seed % 3 == 0,
      orders = { seed % 10, seed % 1000, json.null },
      address = { city = "Leeds", zip = seed % 90000 },
    }
  end
  for _ = 1, 3 do
    records = json.decode(json.encode(records))
    check = check + records[size].address.zip
  end
end
print(check)

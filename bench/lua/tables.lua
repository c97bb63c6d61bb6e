-- Processor time for a table to become a string and back, garbage collection included.
local cjson = require "cjson"
local memcard = require "memcard"

local ROUNDS, ROUND_BYTES = 7, 2e6
local WORDS = { "sword", "potion", "iron key", "wolf pelt", "lantern", "rope", "bread", "map of the marsh" }

local function word() return WORDS[math.random(#WORDS)] end

local function list(count, make)
  local items = {}
  for i = 1, count do items[i] = make(i) end
  return items
end

local function creature(id)
  return {
    id = id, name = word() .. " " .. id, hp = math.random(500), alive = math.random(2) == 1,
    position = { x = math.random() * 1000, y = math.random() * 1000 },
    bag = list(math.random(4), function() return math.random(300) end),
  }
end

local function world(creatures)
  return {
    player = { name = "Wren", level = 12, gold = 48210, speed = 1.25, hardcore = false },
    quests = { ferry = "done", lighthouse = "started", wolves = 3 },
    creatures = list(creatures, creature),
  }
end

local function tile_row() return list(500, function() return math.random(99) end) end

local function dictionary(count)
  local flags = {}
  for i = 1, count do flags["quest_flag_" .. i] = math.random(2) == 1 end
  return flags
end

-- The sizes are those of the JSON. The first two have the target; the others are extremes.
math.randomseed(1)
local WORKLOADS = {
  { "save, 1 KB", function() return world(7) end },
  { "save, 5 MB", function() return world(38000) end },
  { "save, 100 KB", function() return world(770) end },
  { "tile map", function() return list(500, tile_row) end },
  { "strings only", function() return list(50000, function(i) return word() .. i end) end },
  { "one table of flags", function() return dictionary(20000) end },
}

local function seconds(call, input, repeats)
  collectgarbage()
  local start = os.clock()
  for _ = 1, repeats do call(input) end
  return (os.clock() - start) / repeats
end

-- The contenders take turns; each gives its median, in microseconds.
local function race(repeats, own_call, own_input, peer_call, peer_input)
  local own, peer = {}, {}
  for round = 1, ROUNDS do
    own[round] = seconds(own_call, own_input, repeats)
    peer[round] = seconds(peer_call, peer_input, repeats)
  end
  table.sort(own)
  table.sort(peer)
  local middle = math.ceil(ROUNDS / 2)
  return own[middle] * 1e6, peer[middle] * 1e6, peer[middle] / own[middle]
end

print(("%-20s %9s %9s | %10s %10s %6s | %10s %10s %6s"):format(jit and jit.version:sub(1, 10) or _VERSION,
  "bytes", "cjson", "encode us", "cjson", "ratio", "decode us", "cjson", "ratio"))
for _, workload in ipairs(WORKLOADS) do
  local data = workload[2]()
  local record, json = memcard.encode(data), cjson.encode(data)
  assert(memcard.encode(memcard.decode(record)) == record)
  local repeats = math.max(2, math.floor(ROUND_BYTES / #json))
  io.write(("%-20s %9d %9d"):format(workload[1], #record, #json))
  io.write((" | %10.1f %10.1f %5.2fx"):format(race(repeats, memcard.encode, data, cjson.encode, data)))
  print((" | %10.1f %10.1f %5.2fx"):format(race(repeats, memcard.decode, record, cjson.decode, json)))
end

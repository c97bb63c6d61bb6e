-- NAME: Counter
-- DESC: Count up and down. There is no save code in it: game.vars is kept.

-- The bars of a seven-segment digit as x, y, width and height, and which of them each digit lights.
local BARS = {
  a = { 8, 0, 32, 8 }, b = { 40, 8, 8, 32 }, c = { 40, 48, 8, 32 }, d = { 8, 80, 32, 8 },
  e = { 0, 48, 8, 32 }, f = { 0, 8, 8, 32 }, g = { 8, 40, 32, 8 },
}
local LIT = {
  ["0"] = "abcdef", ["1"] = "bc", ["2"] = "abdeg", ["3"] = "abcdg", ["4"] = "bcfg", ["5"] = "acdfg",
  ["6"] = "acdefg", ["7"] = "abc", ["8"] = "abcdefg", ["9"] = "abcdfg", ["-"] = "g",
}

local function centred(y, text)
  renderer.text((game.width() - 8 * #text) / 2, y, text, true)
end

local function step_of(event)
  if event.type == INPUT.BUTTON_0 or event.direction == INPUT.UP then return 1 end
  if event.type == INPUT.BUTTON_1 or event.direction == INPUT.DOWN then return -1 end
  if event.type == INPUT.TOUCH_DOWN then return event.x < game.width() / 2 and -1 or 1 end
  return 0
end

function init()
  game.vars.count = 0
end

function update(event)
  local step = step_of(event)
  game.vars.count = game.vars.count + step
  return step ~= 0
end

function draw()
  local digits = tostring(game.vars.count)
  local left = (game.width() - 60 * #digits + 12) / 2
  renderer.clear(true)
  centred(28, "COUNT")
  for i = 1, #digits do
    for name in (LIT[digits:sub(i, i)] or ""):gmatch(".") do
      local bar = BARS[name]
      renderer.rect(left + 60 * (i - 1) + bar[1], 72 + bar[2], bar[3], bar[4], true, true)
    end
  end
  renderer.triangle(24, 106, 48, 106, 36, 126, true, true)
  renderer.triangle(game.width() - 48, 126, game.width() - 24, 126, game.width() - 36, 106, true, true)
  centred(200, "Up, down, or tap a side")
end

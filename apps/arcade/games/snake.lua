-- NAME: Snake
-- DESC: Eat, grow, and miss the walls. The score table outlives every new game.

local CELL, TOP = 16, 16
local COLUMNS, ROWS = game.width() // CELL, (game.height() - TOP) // CELL
local STEPS = {
  [INPUT.UP] = { 0, -1 }, [INPUT.DOWN] = { 0, 1 }, [INPUT.LEFT] = { -1, 0 }, [INPUT.RIGHT] = { 1, 0 },
}

-- These are outside game.vars, so a game that is continued starts paused.
local running, waited, turns = false, 0, {}

-- A cell is one number, which keeps even a snake that fills the board small.
local function cell_at(x, y) return y * COLUMNS + x end
local function position(cell) return cell % COLUMNS, cell // COLUMNS end

local function on_snake(cell, length)
  for i = 1, length do
    if game.vars.body[i] == cell then return true end
  end
  return false
end

local function set_running(on)
  running, waited = on, 0
  game.set_frame_updates(on)
end

function init()
  local vars, row = game.vars, ROWS // 2
  vars.body = { cell_at(6, row), cell_at(5, row), cell_at(4, row) }
  vars.heading = INPUT.RIGHT
  vars.food = cell_at(12, row)
  vars.score = 0
  vars.over = false
  turns = {}
end

local function finish()
  game.vars.over = true
  set_running(false)
  if game.vars.score > 0 then game.submit_score(game.vars.score) end
end

local function eat()
  local vars = game.vars
  vars.score = vars.score + 100
  if #vars.body == COLUMNS * ROWS then return finish() end
  vars.food = math.random(COLUMNS * ROWS) - 1
  while on_snake(vars.food, #vars.body) do vars.food = (vars.food + 1) % (COLUMNS * ROWS) end
end

local function slither()
  local vars = game.vars
  vars.heading = table.remove(turns, 1) or vars.heading
  local x, y = position(vars.body[1])
  x, y = x + STEPS[vars.heading][1], y + STEPS[vars.heading][2]
  if x < 0 or x >= COLUMNS or y < 0 or y >= ROWS or on_snake(cell_at(x, y), #vars.body - 1) then
    return finish()
  end
  table.insert(vars.body, 1, cell_at(x, y))
  if vars.body[1] == vars.food then eat() else table.remove(vars.body) end
end

local function last_heading() return turns[#turns] or game.vars.heading end

local function turn(direction)
  if #turns < 2 and (STEPS[direction][1] == 0) ~= (STEPS[last_heading()][1] == 0) then
    turns[#turns + 1] = direction
  end
end

local function towards(event)
  local x, y = position(game.vars.body[1])
  if STEPS[last_heading()][1] == 0 then return event.x < x * CELL and INPUT.LEFT or INPUT.RIGHT end
  return event.y < TOP + y * CELL and INPUT.UP or INPUT.DOWN
end

function update(event)
  if event.type == INPUT.FRAME_TICK then
    waited = waited + event.dt
    if waited < math.max(0.06, 0.13 - #game.vars.body / 1000) then return false end
    waited = 0
    slither()
  elseif event.type == INPUT.BUTTON_0 or (event.type == INPUT.TOUCH_DOWN and not running) then
    if game.vars.over then init() end
    set_running(not running)
  elseif event.type == INPUT.TOUCH_DOWN then
    turn(towards(event))
  elseif event.type == INPUT.GESTURE and not game.vars.over then
    turn(event.direction)
    if not running then set_running(true) end
  end
  return true
end

local function corner(cell)
  local x, y = position(cell)
  return x * CELL, TOP + y * CELL
end

local function banner(text)
  local left = (game.width() - 8 * #text) // 2
  renderer.rect(left - 12, 44, 8 * #text + 24, 28, true, true)
  renderer.text(left, 54, text, false)
end

function draw()
  local vars = game.vars
  local best = "BEST " .. math.max(game.best_score(), vars.score)
  renderer.clear(true)
  renderer.rect(0, 0, game.width(), TOP, true, true)
  renderer.text(8, 4, "SCORE " .. vars.score, false)
  renderer.text(game.width() - 8 - 8 * #best, 4, best, false)
  for _, cell in ipairs(vars.body) do
    local x, y = corner(cell)
    renderer.rect(x + 1, y + 1, CELL - 2, CELL - 2, true, true)
  end
  local x, y = corner(vars.body[1])
  renderer.rect(x + 4, y + 4, 3, 3, false, true)
  renderer.rect(x + 9, y + 4, 3, 3, false, true)
  x, y = corner(vars.food)
  renderer.circle(x + 8, y + 9, 5, true, true)
  renderer.line(x + 8, y + 4, x + 11, y + 1, true)
  if vars.over then
    banner("GAME OVER. Press for another")
  elseif not running then
    banner("Press to go")
  end
end

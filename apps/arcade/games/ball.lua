-- NAME: Ball
-- DESC: A bouncing ball that comes back in mid-air. Kick it, or tap where it should go.

local RADIUS, GRAVITY, TOP = 12, 420, 20

function init()
  game.vars.ball = { x = 60.0, y = 60.0, dx = 130.0, dy = 0.0 }
  game.vars.bounces = 0
  game.set_frame_updates(true)
end

-- Gives the position and the speed after a wall, if one was hit.
local function bounce(position, speed, low, high)
  if position >= low and position <= high then return position, speed end
  game.vars.bounces = game.vars.bounces + 1
  if position < low then return 2 * low - position, math.abs(speed) * 0.9 end
  return 2 * high - position, -math.abs(speed) * 0.9
end

local function fly(ball, dt)
  local floor = game.height() - RADIUS
  ball.dy = ball.dy + GRAVITY * dt
  ball.x, ball.dx = bounce(ball.x + ball.dx * dt, ball.dx, RADIUS, game.width() - RADIUS)
  local lands = ball.y + ball.dy * dt > floor
  ball.y, ball.dy = bounce(ball.y + ball.dy * dt, ball.dy, TOP + RADIUS, floor)
  -- The floor is sprung, so the ball never comes to rest.
  if lands then ball.dy = math.min(ball.dy, -330) end
  if math.abs(ball.dx) < 90 then ball.dx = ball.dx < 0 and -90.0 or 90.0 end
end

function update(event)
  local ball = game.vars.ball
  if event.type == INPUT.FRAME_TICK then
    fly(ball, event.dt)
  elseif event.type == INPUT.TOUCH_DOWN then
    ball.dx, ball.dy = 2 * (event.x - ball.x), 2 * (event.y - ball.y) - 100
  elseif event.type == INPUT.BUTTON_0 or event.direction == INPUT.UP then
    ball.dy = -460.0
  elseif event.direction == INPUT.LEFT or event.direction == INPUT.RIGHT then
    ball.dx = event.direction == INPUT.LEFT and -260.0 or 260.0
  end
  return true
end

function draw()
  local ball = game.vars.ball
  renderer.clear(true)
  renderer.rect(0, 0, game.width(), TOP, true, true)
  renderer.text(8, 6, "BOUNCES " .. game.vars.bounces, false)
  for back = 1, 5 do
    local t = back / 14
    renderer.circle(ball.x - ball.dx * t, ball.y - ball.dy * t + GRAVITY * t * t / 2, 7 - back, true)
  end
  renderer.circle(ball.x, ball.y, RADIUS, true, true)
  renderer.circle(ball.x - 4, ball.y - 4, 3, false, true)
end

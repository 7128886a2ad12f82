-- Reads and writes of numbers in fields: balls on springs, in a list.
local function Ball(x, y, next)
  return {x = x, y = y, vx = 0, vy = 0, mass = 1 + x / 10, next = next}
end

local function step(ball, dt)
  while ball ~= nil do
    ball.vx = ball.vx - ball.x * dt / ball.mass
    ball.vy = ball.vy - ball.y * dt / ball.mass
    ball.x = ball.x + ball.vx * dt
    ball.y = ball.y + ball.vy * dt
    ball = ball.next
  end
end

local function run(steps)
  local balls = nil
  for i = 1, 50 do balls = Ball(i, 50 - i / 2, balls) end
  for i = 1, steps do step(balls, 0.01) end
  return balls.x + balls.y
end
print(string.format("%g", run(200000)))

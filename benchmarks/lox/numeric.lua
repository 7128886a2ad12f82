-- Nested loops of arithmetic: the area of the Mandelbrot set.
local function escapes(cx, cy)
  local x, y = 0.0, 0.0
  for i = 1, 100 do
    if x * x + y * y > 4 then return true end
    local next = x * x - y * y + cx
    y = 2 * x * y + cy
    x = next
  end
  return false
end

local function run(size)
  local inside = 0
  for row = 0, size - 1 do
    for column = 0, size - 1 do
      if not escapes(2 * column / size - 1.5, 2 * row / size - 1) then inside = inside + 1 end
    end
  end
  return inside
end
print(string.format("%g", run(750)))

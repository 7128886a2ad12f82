-- Making closures, and calling them through other functions.
local function counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end
end

local function sumOf(source, times)
  local total = 0
  for i = 1, times do total = total + source() end
  return total
end

local function run(rounds)
  local total = 0
  for i = 0, rounds - 1 do total = total + sumOf(counter(i), 8) end
  return total
end
print(string.format("%g", run(2000000)))

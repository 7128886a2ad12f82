-- Short-lived trees beside a long-lived one.
local Tree = {}
Tree.__index = Tree

local function newTree(depth)
  if depth > 0 then return setmetatable({left = newTree(depth - 1), right = newTree(depth - 1)}, Tree) end
  return setmetatable({}, Tree)
end

function Tree:count()
  if self.left == nil then return 1 end
  return 1 + self.left:count() + self.right:count()
end

local function run(rounds)
  local kept = newTree(15)
  local total = 0
  for i = 1, rounds do total = total + newTree(10):count() end
  return total + kept:count()
end
print(string.format("%g", run(2500)))

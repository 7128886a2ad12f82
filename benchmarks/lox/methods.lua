-- Small methods, with inheritance and three classes at one call.
local function class(super)
  local methods = {}
  for name, method in pairs(super or {}) do methods[name] = method end
  methods.__index = methods
  return methods
end
local Shape = class()
function Shape.new(type, size) return setmetatable({size = size}, type) end
function Shape:grow(by) self.size = self.size + by; return self end
function Shape:twice() return self:area() * 2 end
local Square = class(Shape)
function Square:area() return self.size * self.size end
local Line = class(Shape)
function Line:area() return 0 end
local Frame = class(Square)
function Frame:area() return Square.area(self) - 1 end

local function run(rounds)
  local a, b, c = Square:new(1), Line:new(2), Frame:new(3)
  local total = 0
  for i = 1, rounds do
    total = total + a:grow(1):grow(-1):twice()
    local first = a
    a = b
    b = c
    c = first
  end
  return total
end
print(string.format("%g", run(6000000)))

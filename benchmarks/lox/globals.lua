-- A hot loop at top level, over globals.
limit = 20000000
i = 0
sum = 0
sign = 1
while i < limit do
  sum = sum + sign / (2 * i + 1)
  sign = -sign
  i = i + 1
end
print(string.format("%g", 4 * sum))

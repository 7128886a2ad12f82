-- Building short strings piece by piece, and comparing them.
local function spell(number)
  local text = ""
  local place = 2048
  while place >= 1 do
    if number >= place then
      number = number - place
      text = text .. "1"
    else
      text = text .. "0"
    end
    place = place / 2
  end
  return text
end

local function run(rounds)
  local matches = 0
  for round = 0, rounds - 1 do
    local wanted = spell(round)
    for i = 0, 4095 do if spell(i) == wanted then matches = matches + 1 end end
  end
  return matches
end
print(string.format("%g", run(300)))

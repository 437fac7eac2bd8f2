-- Levels matter in this game: each one of advantage adds 3% to the chance to hit, and 5% to the damage.

function hit(attacker, victim, blow)
  return math.random(100) <= 90 + 3 * (attacker.level - victim.level)
end

function damage(attacker, victim, blow)
  local percent = math.max(100 + 5 * (attacker.level - victim.level), 10)
  if math.random(10) == 1 then percent = percent * 2 end -- a critical hit
  return math.max(blow.roll * percent // (100 + victim.defense), 1)
end

-- The lich curses somebody every few seconds, and raises the dead at each quarter of its hit points.

function on_sight_in(self, stranger)
  if sim.get("awake") == 0 then
    sim.set("awake", 1)
    sim.timer(4000)
  end
end

function on_timer(self)
  local enemies = sim.enemies(30)
  if #enemies > 0 then
    sim.cast("curse", enemies[math.random(#enemies)])
  end
  sim.timer(6000)
end

function on_hurt(self, attacker, blow)
  local quarters_lost = (self.max_hp - self.hp) * 4 // self.max_hp
  if quarters_lost > sim.get("phase") then
    sim.set("phase", quarters_lost)
    sim.spawn("crypts", 2)
    sim.cast("nova")
    if quarters_lost == 3 then sim.set_ai("furious") end
  end
end

function on_dead(self, killer)
  sim.win()
end

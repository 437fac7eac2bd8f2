function on_hurt(self, attacker, blow)
  if self.hp * 2 < self.max_hp and sim.get("whistled") == 0 then
    sim.set("whistled", 1)
    sim.cast("whistle")
  end
end

"""Written against 0.2.0, and never changed. It runs in a copy of this folder."""

import json
from pathlib import Path

import npcsim

stored = json.loads(Path("run.json").read_text())
fight = npcsim.run("scenario.toml", record="again.npcr")
assert fight.ok
assert set(fight.metrics) >= set(stored["metrics"])
assert set(fight.events("attack").columns) >= {"tick", "time_ms", "scene", "event", "id", "target", "damage"}
assert fight.history("hp", id=100, every="10s")["hp"].iloc[0] == 1100
assert npcsim.replay("again.npcr").same

npcsim.run("scenario.toml", set={"npc.1.hp*": 2}, record="tuned.npcr")
assert npcsim.diff("again.npcr", "tuned.npcr").tick == 1

assert npcsim.batch("scenario.toml", runs=3).metrics["damage_dealt"]["mean"] > 0
assert len(npcsim.compare("scenario.toml", "tuning.toml", runs=3).to_pandas(metric="damage_dealt")) == 1
assert len(npcsim.sweep("scenario.toml", vary={"npc.1.hp": [1000, 1100]}, runs=2).points) == 2
worth = npcsim.weights("scenario.toml", metric="damage_taken", vary={"npc.1.attack_max+": 20}, runs=3)
assert worth.weights[0]["delta"] > 0

world = npcsim.Simulation.restore(Path("world.npcs").read_bytes())
assert (world.tick, world.time_ms) == (600, 30_000)
world.step()
assert not world.actor(1).is_online

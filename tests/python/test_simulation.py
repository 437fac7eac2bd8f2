import copy
import pickle
from datetime import timedelta
from pathlib import Path

import pytest
from support import AMBUSH, BOSS, RAID, ROOT, command_json, event_lines, records, without_nulls

import npcsim


@pytest.mark.parametrize("length", [1, "7s", timedelta(hours=1)])
def test_steps_of_any_length_give_the_commands_run(length):
    expected = command_json(f"run {BOSS} --seed 7 --events events.jsonl")
    world = npcsim.Simulation(BOSS, seed=7)
    assert (world.tick, world.outcome, world.actors()) == (0, "running", [])
    events = []
    while world.step(length):
        events += world.events()
    assert (world.tick, world.hash, world.outcome) == (expected["ticks"], expected["hash"], expected["outcome"])
    assert world.time_ms == expected["metrics"]["duration_ms"]
    assert events == event_lines("events.jsonl")
    assert world.events() == []


def test_injected_commands_act_as_a_scenarios_do():
    world = npcsim.Simulation(AMBUSH, seed=7, set={"npc.1.hp": 120})
    world.step(19)
    world.inject(1, "teleport", to=(6, 8))
    world.inject(1, "attack", target=100)
    world.step("1h")
    assert world.actor(100).hp < 120
    assert world.hash == command_json(f"run {AMBUSH} --tuning '{ROOT}/examples/embed/orders.toml'")["hash"]


def test_actors_are_what_the_scenario_defines():
    world = npcsim.Simulation(AMBUSH)
    world.step()
    knight, wolf = world.actors()
    assert knight[:5] == (1, "wood", "players.knight", True, True)
    assert (wolf.id, wolf.type, wolf.x, wolf.y, wolf.hp, wolf.max_hp, wolf.target) == (
        100,
        "npc.1",
        4,
        8,
        100,
        100,
        None,
    )
    assert world.actor(100) == wolf
    assert world.actor(5) is world.inspect(5) is None
    assert records(world.to_pandas()) == [knight._asdict(), wolf._asdict()]
    assert without_nulls(records(world.to_pandas("events")), "time_ms") == without_nulls(world.events())
    assert "players.knight" in repr(world)
    assert "<table>" in world._repr_html_()


def test_inspect_gives_the_commands_fields():
    npcsim.run(RAID, duration="20s", record="raid.npcr")
    world = npcsim.Simulation(RAID, duration="20s")
    world.step("20s")
    assert [world.inspect(actor.id) for actor in world.actors()] == command_json("inspect raid.npcr --at 20s")["actors"]


def test_a_saved_or_copied_world_goes_on_alike_with_its_waiting_commands():
    world = npcsim.Simulation(AMBUSH)
    world.step(10)
    world.inject(1, "teleport", to=[6, 8])
    Path(AMBUSH).unlink()
    others = [npcsim.Simulation.restore(world.save()), pickle.loads(pickle.dumps(world)), copy.copy(world)]
    world.step("3s")
    assert world.actor(1).hp < 500
    for other in others:
        assert other.tick == 10
        other.step("3s")
        assert other.hash == world.hash


def test_a_world_that_the_first_release_saved_goes_on():
    world = npcsim.Simulation.restore((ROOT / "tests/releases/0.1.0/world.npcs").read_bytes())
    assert world.tick > 0
    assert world.step()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.inject(1, "dance"), "action must be one of move, teleport"),
        (lambda world: world.inject(55, "stop"), "55"),
        (lambda world: world.inject(2**32 + 1, "stop"), "id must be a whole number"),
        (lambda world: world.inject(1, "move", to=(1, 2, 3)), "to must be a cell"),
        (lambda world: world.inject(1, "move", to=(500, 500)), "500"),
        (lambda world: world.step(-1), "ticks must be a whole number"),
        (lambda world: world.step("1ms"), "at least one tick, which is 50ms"),
        (lambda world: world.to_pandas("metrics"), "no table 'metrics'"),
        (lambda world: npcsim.Simulation.restore(world.save()[:-1]), "damaged"),
    ],
)
def test_bad_input_changes_nothing(call, message):
    world = npcsim.Simulation(AMBUSH)
    world.step()
    before = world.save()
    with pytest.raises(npcsim.Error, match=message):
        call(world)
    assert world.save() == before


def test_a_script_that_fails_ends_the_world():
    Path("wolf.lua").write_text("function on_hurt(self) error('ouch') end")
    world = npcsim.Simulation(AMBUSH, set={"npc.1.script": Path("wolf.lua"), "players.knight.at": [5, 8]})
    world.step()
    world.inject(1, "attack", target=100)
    with pytest.raises(npcsim.Error, match=r"wolf\.lua.*ouch"):
        world.step("30s")
    for read in (world.step, world.actors, world.events, world.save):
        with pytest.raises(npcsim.Error, match="mid-tick"):
            read()
    assert "mid-tick" in repr(world)

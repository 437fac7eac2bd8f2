"""Frames hold what the command line's CSV files, event files and `inspect` hold."""

import pickle
import shutil
from pathlib import Path

import pandas
import pytest
from support import AMBUSH, BOSS, DEMO, RAID, command, command_json, event_lines, records, without_nulls

import npcsim

TABLES = {
    f"run {BOSS}": lambda: npcsim.run(BOSS).to_pandas(),
    f"run {BOSS} --by skill": lambda: npcsim.run(BOSS, by="skill").to_pandas("meter"),
    f"batch {BOSS} --runs 5": lambda: npcsim.batch(BOSS, runs=5).to_pandas(),
    f"compare {BOSS} --try npc.9000.hp=900 --runs 5": lambda: npcsim.compare(
        BOSS, try_={"npc.9000.hp": 900}, runs=5
    ).to_pandas(),
    f"sweep {BOSS} --vary npc.9000.hp*=0.1,0.25 --vary npc.9000.defense=1,2 --one-at-a-time --runs 3": lambda: (
        npcsim.sweep(
            BOSS, vary={"npc.9000.hp*": [0.1, 0.25], "npc.9000.defense": [1, 2]}, one_at_a_time=True, runs=3
        ).to_pandas()
    ),
    f"weights {BOSS} --metric duration_ms --vary npc.9000.hp+=900 --runs 3": lambda: npcsim.weights(
        BOSS, metric="duration_ms", vary="npc.9000.hp+=900", runs=3
    ).to_pandas(),
    f"tune {BOSS} --vary npc.9000.hp=1000..9000 --target duration_ms=9s": lambda: npcsim.tune(
        BOSS, vary={"npc.9000.hp": (1000, 9000)}, target={"duration_ms": "9s"}
    ).to_pandas(),
}


@pytest.mark.parametrize("line", TABLES)
def test_a_results_frame_is_the_commands_csv(line):
    assert command(line + " --csv table.csv").returncode == 0
    # The file has a quote before any text that a spreadsheet would take for a formula, and writes 1.0 as 1.
    expected = pandas.read_csv("table.csv").replace("^'", "", regex=True)
    pandas.testing.assert_frame_equal(TABLES[line](), expected, check_dtype=False)


def test_other_tables_are_chosen_by_name():
    result = npcsim.batch(BOSS, tuning="scenarios/boss/huge.toml", runs=6, why="lose")
    assert result.to_pandas("losses")["runs"].sum() == 6
    assert list(result.to_pandas("expectations")["metric"]) == ["loss_rate", "player_deaths"]
    assert list(result.to_pandas(metric=["win_rate", "loss_rate"])["mean"].sort_values()) == [0, 1]
    for arguments, message in [
        ({"table": "meter"}, "by='skill'"),
        ({"table": "x"}, "losses"),
        ({"metric": "x"}, "'x'"),
    ]:
        with pytest.raises(npcsim.Error, match=message):
            result.to_pandas(**arguments)


def test_a_name_cannot_put_markup_in_a_notebook_or_codes_on_a_terminal():
    result = npcsim.sweep(AMBUSH, set={"name": "<b>\x1b"}, vary={"npc.1.name": ["<i>\x1b", "x"]}, runs=1)
    assert "&lt;b&gt;" in result._repr_html_()
    assert "&lt;i&gt;" in result._repr_html_()
    assert "\x1b" not in repr(result)


@pytest.mark.parametrize("scenario", [BOSS, DEMO, RAID, "scenarios/town/town.toml", "scenarios/dungeon/dungeon.toml"])
def test_the_events_are_the_lines_of_an_event_file(scenario):
    command(f"run {scenario} --duration 3m --events events.jsonl")
    expected = without_nulls(event_lines("events.jsonl"))
    assert len(expected) > 100
    assert without_nulls(records(npcsim.run(scenario, duration="3m").events()), "time_ms") == expected


def test_events_are_chosen_by_kind_actor_and_time():
    result = npcsim.run(BOSS, events="events.jsonl")
    expected = [
        event
        for event in event_lines("events.jsonl")
        if event["event"] in ("attack", "move") and event["id"] == 100 and 20 <= event["tick"] <= 1200
    ]
    frame = result.events("attack", "move", id=100, start=20, end="1m")
    assert without_nulls(records(frame), "time_ms") == without_nulls(expected)
    assert (frame["time_ms"] == frame["tick"] * 50).all()
    attacks = result.events("attack")
    assert attacks.query("id == 100")["damage"].sum() + attacks.query("target == 100")["damage"].sum() > 60_000
    assert (attacks["damage"].dtype, attacks["hit"].dtype, attacks["skill"].dtype) == ("int64", "bool", "category")


def test_a_frame_without_rows_has_its_columns():
    result = npcsim.run(AMBUSH)
    assert list(result.events("death")) == ["tick", "time_ms", "scene", "event", "id", "killer"]
    assert result.events(start="1h").empty
    assert result.history("hp", start="1h").empty
    assert result.history("hp", id=[]).empty
    assert npcsim.run(AMBUSH, ticks=0).history().empty


def test_a_column_may_mix_numbers_and_text():
    with open(AMBUSH, "a") as scenario:
        scenario.write('[npc.bear]\nhp = 9\n[spawn.cave]\nid = 101\nnpc = "bear"\nat = [9, 9]\n')
    assert list(npcsim.run(AMBUSH).history("npc", id=[100, 101], end=1)["npc"]) == [1, "bear"]


def test_a_history_has_what_inspect_shows_at_each_tick():
    result = npcsim.run(RAID, duration="30s", record="raid.npcr")
    fields = ["hp", "state", "target", "offline", "lives", "resource[mana].amount", "hate[1].hate"]
    frame = result.history(*fields, every="7s")
    assert list(frame["tick"].unique()) == [1, 140, 280, 420, 560, 600]
    for tick, rows in frame.groupby("tick"):
        actors = command_json(f"inspect raid.npcr --tick {tick}")["actors"]
        expected = [{name: actor.get(name, 0) for name in ["id", *fields]} for actor in actors]
        assert records(rows[["id", *fields]]) == expected
    assert frame["resource[mana].amount"].nunique() > 3
    assert frame["hate[1].hate"].nunique() > 3


@pytest.mark.parametrize("scenario", [RAID, BOSS, "scenarios/lich/lich.toml", "scenarios/town/town.toml"])
def test_a_history_can_follow_every_field_that_inspect_shows(scenario):
    result = npcsim.run(scenario, duration="20s", record="a.npcr")
    actors = command_json("inspect a.npcr --at 20s")["actors"]
    fields = {name for actor in actors for name in actor} - {"scene", "id", "npc"}
    for actor, row in zip(actors, records(result.history(fields, start="20s")), strict=True):
        actor.pop("npc", None)
        assert {name: row[name] for name in actor} == actor


def test_a_bosss_hp_falls_by_the_damage_of_each_tick():
    result = npcsim.run(BOSS, seed=7)
    boss = result.history("hp", "max_hp", type="npc.9000")
    assert list(boss["tick"]) == list(range(1, result.ticks + 1))
    assert set(boss["id"]) == {100}
    assert set(boss["max_hp"]) == {60_000}
    damage = result.events("attack").query("target == 100").groupby("tick")["damage"].sum()
    expected = (60_000 - damage.reindex(boss["tick"], fill_value=0).cumsum()).clip(lower=0)
    assert list(boss["hp"]) == list(expected)
    assert boss["hp"].iloc[-1] == 0


def test_frames_come_from_a_recording_and_follow_a_branch():
    whole = npcsim.run(BOSS, record="a.npcr")
    shutil.rmtree("scenarios")
    assert npcsim.run(from_="a.npcr").events().equals(whole.events())
    branch = npcsim.run(from_="a.npcr", at="30s", set={"npc.9000.defense": 50}, events="branch.jsonl")
    assert without_nulls(records(branch.events()), "time_ms") == without_nulls(event_lines("branch.jsonl"))
    hp, before = (one.history("hp", id=100, every="30s", end="1m")["hp"] for one in (branch, whole))
    assert list(hp > before) == [False, False, True]


def test_a_pickled_result_gives_frames_only_while_its_files_are_the_same():
    result = npcsim.run(BOSS, record="a.npcr")
    stored = pickle.dumps(result)
    Path("a.npcr").unlink()
    assert pickle.loads(stored).events().equals(result.events())
    assert not Path("a.npcr").exists()
    Path(BOSS).write_text(Path(BOSS).read_text().replace("hp = 60000", "hp = 500"))
    with pytest.raises(npcsim.Error, match="no longer give the same run"):
        pickle.loads(stored).events()
    assert result.history("hp", id=100)["hp"][0] == 60_000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: run.events("atack"), "unknown kind of event 'atack'.*attack"),
        (lambda run: run.events(id=12345), "no spawn or player has the id 12345"),
        (lambda run: run.events(start="soon"), "start must be a whole number of ticks, or a time"),
        (lambda run: run.history("hpp"), "unknown field 'hpp'.*hp"),
        (lambda run: run.history("resource[manna].amount"), r"unknown field.*resource\[mana\]\.amount"),
        (lambda run: run.history("hate[1].hat"), r"unknown field.*hate\[1\]\.hate"),
        (lambda run: run.history("hp", type="players.preist"), r"unknown type.*players\.priest"),
        (lambda run: run.history("hp", every="10ms"), "at least one tick, which is 50ms"),
    ],
)
def test_a_mistyped_question_gets_a_suggestion(call, message):
    with pytest.raises(npcsim.Error, match=message):
        call(npcsim.run(RAID, ticks=1))

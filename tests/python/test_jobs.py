"""Each job gives the command line's JSON, exit code, files and messages."""

import inspect
import json
import os
import pickle
import re
import shutil
from datetime import timedelta
from pathlib import Path

import numpy
import pandas
import pytest
from support import AMBUSH, BESTIARY, BOSS, DEMO, ROOT, command, command_json, printed, python

import npcsim

HUGE = "scenarios/boss/huge.toml"
WEAK = "scenarios/boss/weak.toml"
DICT = "scenarios/classic/npc.dict"
POS = "scenarios/classic/map1.pos"
NEAR = {"players.knight.at": [6, 8], "players.knight.behavior": "hunt"}
NEAR_FLAG = "--set players.knight.at=[6,8] --set players.knight.behavior=hunt"


@pytest.fixture
def _recordings():
    for name, hp in (("a", 100), ("b", 150)):
        assert command(f"run {AMBUSH} {NEAR_FLAG} --set npc.1.hp={hp} --record {name}.npcr").returncode == 0


def tune_wolf(target=3000, **options):
    return npcsim.tune(AMBUSH, set=NEAR, vary={"npc.1.hp": (10, 400)}, target={"time_to_kill_ms": target}, **options)


TUNE_WOLF = f"tune {AMBUSH} {NEAR_FLAG} --vary npc.1.hp=10..400 --target time_to_kill_ms"

JOBS = {
    f"run {BOSS} --seed 7 --set npc.9000.hp=900": lambda: npcsim.run(BOSS, seed=7, set={"npc.9000.hp": 900}),
    f"run {BOSS} --tuning {WEAK} --by skill": lambda: npcsim.run(Path(BOSS), tuning=Path(WEAK), by="skill"),
    f"run {BOSS} --tuning {WEAK} --ticks 20": lambda: npcsim.run(BOSS, tuning=[WEAK], ticks=20, paranoid=True),
    f"run {DEMO} --duration 90s": lambda: npcsim.run(DEMO, duration=timedelta(minutes=1.5), schedule="poll"),
    f"run --dict {DICT} --pos {POS} --players 3 --pos-interval s --duration 20s": lambda: npcsim.run(
        npcsim.ServerFiles(DICT, POS, players=3, pos_interval="s"), duration="20s"
    ),
    "run --from a.npcr --at 1s --set npc.1.defense=9": lambda: npcsim.run(
        from_="a.npcr", at="1s", set="npc.1.defense=9"
    ),
    f"batch {BOSS} --runs 8 --seed 3 --by skill": lambda: npcsim.batch(BOSS, runs=8, seed=3, by="skill", threads=1),
    f"batch {BOSS} --tuning {HUGE} --runs 4 --why lose": lambda: npcsim.batch(BOSS, tuning=HUGE, runs=4, why="lose"),
    f"batch {BOSS} --tuning {WEAK} --ticks 5 --runs 2": lambda: npcsim.batch(BOSS, tuning=WEAK, ticks=5, runs=2),
    f"batch {BOSS} --metric duration_ms --precision 5% --min-runs 4 --max-runs 16": lambda: npcsim.batch(
        BOSS, metric="duration_ms", precision="5%", min_runs=4, max_runs=16
    ),
    f"compare {BOSS} {WEAK} --try npc.*.hp*=1.1 --try npc.*.hp*=1.2 --runs 4": lambda: npcsim.compare(
        BOSS, WEAK, try_=[{"npc.*.hp*": 1.1}, {"npc.*.hp*=": 1.2}], runs=4
    ),
    f"compare {BOSS} {HUGE} --baseline {WEAK} --until-clear --metric win_rate --by skill": lambda: npcsim.compare(
        BOSS, HUGE, baseline=WEAK, until_clear=True, metric=["win_rate"], by="skill"
    ),
    f"sweep {BOSS} --vary npc.9000.hp=1000..3000:1000 --vary npc.9000.ai=drake,classic --pivot --runs 3": lambda: (
        npcsim.sweep(
            BOSS,
            vary={"npc.9000.hp": range(1000, 3001, 1000), "npc.9000.ai": ["drake", "classic"]},
            pivot=True,
            runs=3,
        )
    ),
    f"sweep {AMBUSH} --vary npc.1.hp*=0.3,0.5,0.7 --vary npc.1.defense=1..2:1 --one-at-a-time --runs 2": lambda: (
        npcsim.sweep(
            AMBUSH,
            vary={"npc.1.hp*": numpy.arange(0.1, 0.8, 0.2)[1:], "npc.1.defense": "1..2:1"},
            one_at_a_time=True,
            runs=2,
        )
    ),
    f"weights {BOSS} --metric duration_ms --vary npc.9000.hp+=900 --vary npc.9000.defense+=5 --runs 6": lambda: (
        npcsim.weights(BOSS, metric="duration_ms", vary={"npc.9000.hp+": 900, "npc.9000.defense+": 5}, runs=6)
    ),
    f"{TUNE_WOLF}=3000 -o t.toml": lambda: tune_wolf(output="t.toml"),
    f"{TUNE_WOLF}=90s --tolerance 1% --runs 64": lambda: tune_wolf(timedelta(seconds=90), tolerance="1%", runs=64),
    f"tune {BESTIARY} --each --vary npc.*.hp=10..5000:10 --target time_to_kill_ms=5s --with spawn.foe.npc={{row}}"
    " --max-runs 32 --tolerance 20% -o t.toml": lambda: npcsim.tune(
        BESTIARY,
        each=True,
        vary={"npc.*.hp": range(10, 5001, 10)},
        target="time_to_kill_ms=5s",
        with_={"spawn.foe.npc": "{row}"},
        max_runs=32,
        tolerance="20%",
        output="t.toml",
    ),
    "replay a.npcr b.npcr": lambda: npcsim.replay("a.npcr", Path("b.npcr")),
    "replay b.npcr": lambda: npcsim.replay(Path().glob("b.*")),
    "diff a.npcr b.npcr": lambda: npcsim.diff("a.npcr", "b.npcr"),
    "diff a.npcr a.npcr": lambda: npcsim.diff("a.npcr", "a.npcr"),
}


@pytest.mark.usefixtures("_recordings")
@pytest.mark.filterwarnings("ignore::npcsim.InputWarning")
@pytest.mark.parametrize("line", JOBS)
def test_a_job_gives_what_its_command_prints(line, capfd):
    done = command(line + " --json")
    expected = json.loads(done.stdout)
    result = JOBS[line]()

    assert json.dumps(result.to_dict(), sort_keys=True) == json.dumps(expected, sort_keys=True)
    assert result.ok == {0: True, 1: False}[done.returncode]
    assert (result.warnings, result.notes) == (printed(done, "warning"), printed(done, "note"))
    assert capfd.readouterr() == ("", "")
    typed = {name for base in type(result).__mro__ for name in inspect.get_annotations(base)}
    for name, value in expected.items():
        assert getattr(result, name) == result[name] == value
        assert name in typed
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.answer.splitlines()[0] in repr(result)
    assert ("<table>" in result._repr_html_()) == (len(result.to_pandas()) > 0)


@pytest.mark.parametrize("job", ["run", "batch", "compare", "sweep", "tune", "weights", "replay", "diff"])
def test_every_flag_is_a_keyword(job):
    flags = {
        flag.replace("-", "_") for flag in re.findall(r"^  (?:\S+,)?--([a-z-]+)", command(f"{job} -h").stdout, re.M)
    }
    only_on_the_command_line = {"help", "json", "quiet", "html", "watch", "open"}
    keywords = {name.rstrip("_") for name in inspect.signature(getattr(npcsim, job)).parameters}
    assert "json" in flags
    assert flags - only_on_the_command_line <= keywords | set(inspect.signature(npcsim.ServerFiles).parameters)


BAD_INPUT = {
    "run nowhere.toml": lambda: npcsim.run("nowhere.toml"),
    f"run {BOSS} --set npc.9000.hpp=1 --set npc.9000.hp=-1": lambda: npcsim.run(
        BOSS, set={"npc.9000.hpp": 1, "npc.9000.hp": -1}
    ),
    f"run {BOSS} --set npc.9000.hp=nan": lambda: npcsim.run(BOSS, set={"npc.9000.hp": float("nan")}),
    f"run {BOSS} --seed=-1": lambda: npcsim.run(BOSS, seed=-1),
    f"run {BOSS} --seed {2**64}": lambda: npcsim.run(BOSS, seed=2**64),
    f"run {BOSS} --threads 0": lambda: npcsim.run(BOSS, threads=0),
    f"run {BOSS} --duration 1m --ticks 5": lambda: npcsim.run(BOSS, duration="1m", ticks=5),
    f"run {BOSS} --duration soon": lambda: npcsim.run(BOSS, duration="soon"),
    f"run {BOSS} --detail hash": lambda: npcsim.run(BOSS, detail="hash"),
    f"run {BOSS} --at 1s": lambda: npcsim.run(BOSS, at="1s"),
    f"run {BOSS} --from a.npcr": lambda: npcsim.run(BOSS, from_="a.npcr"),
    f"run {BOSS} --by type": lambda: npcsim.run(BOSS, by="type"),
    f"run {BOSS} --csv {BOSS}": lambda: npcsim.run(BOSS, csv=BOSS),
    f"run {BOSS} --record no/folder/a.npcr": lambda: npcsim.run(BOSS, record="no/folder/a.npcr"),
    f"run {BOSS} --set npc.9000.\x1b=1": lambda: npcsim.run(BOSS, set={"npc.9000.\x1b": 1}),
    f"batch {BOSS} --runs 0": lambda: npcsim.batch(BOSS, runs=0),
    f"batch {BOSS} --runs 1.5": lambda: npcsim.batch(BOSS, runs=1.5),
    f"batch {BOSS} --metric winrate": lambda: npcsim.batch(BOSS, metric="winrate"),
    f"compare {BOSS}": lambda: npcsim.compare(BOSS),
    f"compare {BOSS} --try npc.9000.hp=x": lambda: npcsim.compare(BOSS, try_={"npc.9000.hp": "x"}),
    f"sweep {BOSS} --vary npc.9000.hp=": lambda: npcsim.sweep(BOSS, vary={"npc.9000.hp": []}),
    f"sweep {BOSS} --vary npc.9000.hp=1..99999": lambda: npcsim.sweep(BOSS, vary={"npc.9000.hp": range(1, 10**12)}),
    f"weights {BOSS} --vary npc.9000.hp+=1": lambda: npcsim.weights(BOSS, vary={"npc.9000.hp+": 1}),
    f"tune {BOSS} --vary npc.9000.hp=9..1 --target win_rate=0.5": lambda: npcsim.tune(
        BOSS, vary={"npc.9000.hp": (9, 1)}, target={"win_rate": 0.5}
    ),
    f"{TUNE_WOLF}=3000 --with a=1": lambda: tune_wolf(with_="a=1"),
    f"replay {BOSS}": lambda: npcsim.replay(BOSS),
    f"diff {BOSS} nowhere.npcr": lambda: npcsim.diff(BOSS, "nowhere.npcr"),
    f"run {AMBUSH} --set npc.1.hp=0.5": lambda: npcsim.Simulation(AMBUSH, set={"npc.1.hp": 0.5}),
}


@pytest.mark.parametrize("line", BAD_INPUT)
def test_bad_input_raises_the_commands_message(line):
    done = command(line)
    assert done.returncode == 2
    with pytest.raises(npcsim.Error) as raised:
        BAD_INPUT[line]()
    assert str(raised.value).splitlines() == printed(done, "error")
    assert Path(BOSS).read_bytes() == (ROOT / BOSS).read_bytes()


@pytest.mark.parametrize(
    ("call", "problem", "message"),
    [
        (lambda: npcsim.run(), npcsim.Error, "give a scenario"),
        (lambda: npcsim.batch(None), npcsim.Error, "give a scenario"),
        (lambda: npcsim.run(""), npcsim.Error, "scenario: it is empty"),
        (lambda: npcsim.run(BOSS, record=""), npcsim.Error, "--record: it is empty"),
        (lambda: npcsim.run(BOSS + "\0x"), npcsim.Error, "null character"),
        (lambda: npcsim.replay(), npcsim.Error, "name a recording"),
        (lambda: npcsim.compare(BOSS, try_=[{"a": 1, "b": 2}]), npcsim.Error, "may change one key"),
        (lambda: npcsim.tune(BOSS, vary={"a": (1, 2), "b": (1, 2)}, target="c=1"), npcsim.Error, "one --vary"),
        (lambda: npcsim.run(7), TypeError, "scenario: expected str"),
        (lambda: npcsim.run(BOSS, events=True), TypeError, "events: expected str"),
        (lambda: npcsim.run(BOSS, seed=[1, 2]), TypeError, "seed: expected a number"),
        (lambda: npcsim.run(BOSS, set={"npc.9000.hp": None}), TypeError, "set: npc.9000.hp: expected a number"),
        (lambda: npcsim.run(BOSS, set=900), TypeError, "set: expected a dict"),
        (lambda: npcsim.run(BOSS, paranoid="no"), TypeError, "paranoid: expected True or False"),
        (lambda: npcsim.run(BOSS, progress="yes"), TypeError, "progress: expected"),
    ],
)
def test_mistakes_that_only_python_can_make_are_named(call, problem, message):
    with pytest.raises(problem, match=message):
        call()


@pytest.mark.parametrize(
    ("key", "given", "stored"),
    [
        ("npc.1.hp", numpy.int32(250), 250),
        ("npc.1.hp", 250.0, 250),
        ("npc.1.hp", numpy.array(250), 250),
        ("npc.1.hp*", numpy.float32(1.1), 110),
        ("npc.1.hp*", 0.1 + 0.2, 30),
        ("npc.1.hp-=", 1, 99),
        ("npc.1.attack_ms", timedelta(seconds=1.5), 1500),
        ("npc.1.attack_ms", pandas.Timedelta("2s"), 2000),
        ("duration", timedelta(seconds=2), "2s"),
        ("npc.1.name", "灰狼", "灰狼"),
        ("npc.1.name", '[Elite] "Old" Tom\'s\\', '[Elite] "Old" Tom\'s\\'),
        ("npc.1.name", " Wolf ", " Wolf "),
        ("npc.1.name", numpy.str_("Fang"), "Fang"),
        ("npc.1.tags", ["a b", "狼"], ["a b", "狼"]),
        ("spawn.den.at", (5, 9), [5, 9]),
        ("spawn.den.at", numpy.array([5.0, 9.0]), [5, 9]),
        ("rules.view_traffic", True, True),
        ("rules.view_traffic", numpy.bool_(True), True),
    ],
)
@pytest.mark.filterwarnings("ignore::npcsim.InputWarning")
def test_a_value_of_any_type_reaches_its_setting(key, given, stored):
    npcsim.run(AMBUSH, set={key: given}, seed=numpy.int64(1), record="a.npcr")
    setting = command_json("inspect a.npcr")["settings"]
    for part in key.rstrip("*-=").split("."):
        setting = setting[part]
    assert setting == stored


def test_a_dict_or_a_row_of_a_frame_sets_several_keys():
    expected = command_json(f"run {BOSS} --set npc.9000.hp=900 --set npc.9000.defense=7")
    assert npcsim.run(BOSS, set={"npc.9000": {"hp": 900, "defense": 7}}).to_dict() == expected
    assert npcsim.run(BOSS, set=pandas.Series({"npc.9000.hp": 900.0, "npc.9000.defense": 7})).to_dict() == expected


def test_swept_texts_and_lists_keep_their_commas():
    names = ["Wolf, old", "Tom's", 'a "b"']
    result = npcsim.sweep(AMBUSH, vary={"npc.1.name": names, "spawn.den.at": [(4, 8), (27, 8)]}, runs=2)
    frame = result.to_pandas(metric="damage_taken")
    assert list(frame["npc.1.name"].unique()) == names
    # Only a wolf that starts beside the knight meets it.
    assert [damage > 0 for damage in frame["mean"]] == [False, True] * 3


def test_a_warning_is_the_commands_and_points_to_the_callers_line():
    expected = printed(command(f"run {AMBUSH} --set npc.1.hp*=1.001"), "warning")
    assert expected
    for job in (npcsim.run, npcsim.batch, npcsim.Simulation):
        with pytest.warns(npcsim.InputWarning) as caught:
            result = job(AMBUSH, set={"npc.1.hp*": 1.001})
        assert [str(one.message) for one in caught] == result.warnings == expected
        assert caught[0].filename == __file__


def test_files_with_chinese_names_are_read_and_written_as_the_command_does():
    shutil.copytree("scenarios/boss", "场景 一")
    os.rename("场景 一/boss.toml", "场景 一/首领.toml")
    command("run '场景 一/首领.toml' --set npc.9000.name=龙 --record a.npcr --events a.jsonl --csv a.csv")
    outputs = {"record": Path("录像.npcr"), "events": Path("事件.jsonl"), "csv": Path("指标.csv")}
    npcsim.run(Path("场景 一/首领.toml"), set={"npc.9000.name": "龙"}, **outputs)
    for path in outputs.values():
        assert path.read_bytes() == Path("a").with_suffix(path.suffix).read_bytes()
    assert npcsim.replay("录像.npcr").recordings[0]["file"] == "录像.npcr"
    with pytest.raises(npcsim.Error, match="没有"):
        npcsim.run("没有.toml")


def test_a_file_whose_name_is_not_utf8_opens():
    name = os.fsdecode("狼.toml".encode("gbk"))
    shutil.copy(AMBUSH, name)
    assert npcsim.run(name) == npcsim.run(AMBUSH)


def test_shards_merge_into_the_whole_study():
    for part in (1, 2):
        npcsim.batch(BOSS, runs=4, shard=f"{part}/2", results=f"{part}.json")
    assert command_json("merge 1.json 2.json") == npcsim.batch(BOSS, runs=4).to_dict()


def test_a_job_writes_only_the_files_that_it_is_given(folder):
    before = set(folder.rglob("*"))
    assert tune_wolf().value is not None
    npcsim.batch(BOSS, tuning=WEAK, runs=2, junit="report.xml")
    assert set(folder.rglob("*")) - before == {folder / "report.xml"}


@pytest.mark.usefixtures("_recordings")
def test_replay_finds_and_updates_a_recording_that_differs():
    Path(AMBUSH).write_text(Path(AMBUSH).read_text().replace("hp = 500", "hp = 499"))
    result = npcsim.replay("a.npcr", current=True)
    assert result.to_dict() == command_json("replay a.npcr --current")
    assert not result.ok
    assert result.to_pandas("differences")[["field", "a", "b"]].values.tolist() == [["hp", 500, 499]]
    assert npcsim.replay("a.npcr", current=True, update=True).recordings[0]["updated"]
    assert npcsim.replay("a.npcr", current=True).ok


@pytest.mark.usefixtures("_recordings")
def test_a_broken_recording_hides_no_other():
    Path("b.npcr").write_text("not a recording")
    with pytest.raises(npcsim.Error, match=r"b\.npcr") as raised:
        npcsim.replay("a.npcr", "b.npcr")
    assert [one["same"] for one in raised.value.result.recordings] == [True, False]


def test_the_versions_are_the_programs():
    versions = (
        f"{npcsim.__version__} (recording format {npcsim.recording_format}, rules revision {npcsim.rules_revision})"
    )
    assert command("--version").stdout == f"npcsim {versions}\n"


def test_only_the_frames_need_pandas():
    done = python(f"""
        import sys
        sys.modules["pandas"] = sys.modules["numpy"] = None
        import npcsim
        result = npcsim.run("{BOSS}")
        print(result, result._repr_html_(), npcsim.Simulation("{BOSS}"))
        result.to_pandas()
    """)
    assert "damage_dealt" in done.stdout
    assert done.stderr.splitlines()[-1].startswith("ImportError: npcsim's frames need pandas")

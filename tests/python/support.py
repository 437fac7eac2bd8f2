"""The command line, which the tests take their expected values from, and other things that they share."""

import json
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("NPCSIM", ROOT / "build/release/npcsim")).resolve()

AMBUSH = "ambush.toml"
BESTIARY = "scenarios/bestiary/bestiary.toml"
BOSS = "scenarios/boss/boss.toml"
DEMO = "scenarios/demo/demo.toml"
RAID = "scenarios/raid/raid.toml"


def command(line):
    return subprocess.run([PROGRAM, *shlex.split(line)], capture_output=True, encoding="utf-8", check=False)


def command_json(line):
    done = command(line + " --json")
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def printed(done, label):
    """The lines that a command printed with this label, such as "error"."""
    return [line.removeprefix(f"{label}: ") for line in done.stderr.splitlines() if line.startswith(f"{label}: ")]


def event_lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def records(frame):
    """A frame's rows as dicts, with None for each missing cell."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def without_nulls(rows, *others):
    return [{name: value for name, value in row.items() if value is not None and name not in others} for row in rows]


def python(code, **options):
    """Runs code in an interpreter of its own."""
    options = options or {"capture_output": True}
    return subprocess.run([sys.executable, "-B", "-c", textwrap.dedent(code)], encoding="utf-8", check=False, **options)

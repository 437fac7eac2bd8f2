"""The manual's examples and the example notebook run, and the stubs describe the module."""

import os
import re
import shutil
import subprocess
import sys

import nbclient
import nbformat
import pytest
from support import BOSS, ROOT, command_json

PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```python" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run_from_top_to_bottom(page):
    names = {}
    for block in re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        exec(compile(block, page.name, "exec"), names)
    assert "npcsim" in names


def test_the_notebook_draws_the_commands_numbers(folder, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(folder / "jupyter"))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    shutil.copytree(ROOT / "examples/notebook", "examples/notebook")
    notebook = nbformat.read("examples/notebook/boss.ipynb", as_version=4)
    examples = len(notebook.cells)
    probes = [
        "print(boss['hp'].iloc[0], boss['hp'].iloc[-1], boss['tick'].iloc[-1], curve['mean'].iloc[-1])",
        "npcsim.batch(BOSS, runs=2, threads=1, progress=True);",
    ]
    notebook.cells += map(nbformat.v4.new_code_cell, probes)
    bars = []

    class Client(nbclient.NotebookClient):
        def process_message(self, message, *others):
            bars.append(message["content"].get("data", {}).get("text/html", ""))
            return super().process_message(message, *others)

    Client(notebook, timeout=None, resources={"metadata": {"path": "examples/notebook"}}).execute()

    outputs = [output for cell in notebook.cells[:examples] for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type == "stream"] == []
    assert sum("image/png" in output.data for output in outputs) == 2
    assert sum("<table" in output.data.get("text/html", "") for output in outputs) >= 2
    ticks = command_json(f"run {BOSS} --seed 7")["ticks"]
    win_rate = command_json(f"batch {BOSS} --set npc.9000.hp=220000")["metrics"]["win_rate"]["mean"]
    assert notebook.cells[-2].outputs[0].text.split() == ["60000", "0", str(ticks), str(float(win_rate))]
    assert any(re.match(r"<progress .* of 2 runs", bar) for bar in bars)
    assert [output.data["text/html"] for output in notebook.cells[-1].outputs] == [""]


def test_the_stubs_have_the_extension_modules_names(folder):
    # pybind11 gives every class a metaclass and an __init__ of its own, which nothing here uses.
    (folder / "allowed").write_text(r"npcsim\._core\.(Job|FinishedRun|Simulation)(\.__init__)?" + "\n")
    options = ["--allowlist", "allowed", "--mypy-config-file", ROOT / "pyproject.toml"]
    done = subprocess.run(
        [sys.executable, "-B", "-m", "mypy.stubtest", "npcsim._core", *options], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_manuals_examples_pass_a_type_check_and_a_wrong_call_does_not(folder):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text("utf-8"), re.S | re.M)
    (folder / "examples.py").write_text("".join(blocks) + "npcsim.run('a.toml', sead=7).metrix\n")
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "examples.py"],
        capture_output=True,
        text=True,
    )
    errors = re.findall(r"error: (.*)", done.stdout)
    assert len(errors) == 2, done.stdout
    assert '"sead"' in errors[0]
    assert '"metrix"' in errors[1]

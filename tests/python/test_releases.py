import runpy
import shutil

import pytest
from support import ROOT

RELEASES = [program.parent for program in sorted(ROOT.glob("tests/releases/*/program.py"))]


def words_by_name(text):
    return {name: set(words) for name, *words in map(str.split, text.splitlines())}


def test_a_release_has_a_python_program():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_each_release_program_still_runs(release, folder):
    shutil.copytree(release, folder, dirs_exist_ok=True)
    assert runpy.run_path("program.py")["fight"].ok


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_each_release_name_is_still_there(release, capsys):
    runpy.run_path(ROOT / "tests/releases/python_names.py")
    today = words_by_name(capsys.readouterr().out)
    for name, words in words_by_name((release / "python_names.txt").read_text()).items():
        assert today[name] >= words, name

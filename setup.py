"""Lets setuptools build the extension module with CMake. pyproject.toml describes the rest of the package."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


def project_version() -> str:
    found = re.search(r"project\(npcsim VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))
    assert found is not None
    return found[1]


class CMakeBuild(build_ext):
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        settings = [
            "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG",
            "-DNPCSIM_BUILD_PROGRAM=OFF",
            "-DNPCSIM_BUILD_PYTHON=ON",
            "-DNPCSIM_INSTALL=OFF",
            f"-DPython_EXECUTABLE={sys.executable}",
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        subprocess.run(["cmake", "-G", "Ninja", "-S", ROOT, "-B", folder, *settings], check=True)
        subprocess.run(["cmake", "--build", folder, "--target", "npcsim_python", "--parallel", jobs], check=True)
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(folder / "python" / "npcsim" / module.name), str(module))


setup(version=project_version(), ext_modules=[Extension("npcsim._core", [])], cmdclass={"build_ext": CMakeBuild})

"""The kernel cache, seen from new processes that run a scratch package's kernel."""

import os
import platform
import shutil
import subprocess
import sys

import numba
import pytest

from engine.folders import ROOT
from engine.jit import subroutine
from engine.numba_internals import cpu_features

CALLER = """
from engine.jit import kernel
{}

@kernel
def answer():
    return {}()
"""
CALLEE = "from engine.jit import subroutine\n@subroutine\ndef number():\n    return {}\n"
SCRIPT = "from engine.caller import answer; print(answer(), 'warm' if answer.stats.cache_hits else 'cold')"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "engine"
    folder.mkdir()
    for name in ("__init__.py", "jit.py", "numba_internals.py", "folders.py"):
        shutil.copy(ROOT / "engine" / name, folder)
    (folder / "caller.py").write_text(CALLER.format("from engine.callee import number", "number"))
    (folder / "callee.py").write_text(CALLEE.format(1))
    return tmp_path


def launch(package):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package / "cache")}
    command = [sys.executable, "-B", "-c", SCRIPT]
    return subprocess.run(
        command, cwd=package, env=environment, capture_output=True, text=True, check=True
    ).stdout.strip()


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("from engine.callee import number", "number"),
        ("from engine import callee", "callee.number"),
        ("from engine import (\n    folders,  # a comment\n    callee as other,\n)", "other.number"),
        ("import os, engine.callee", "engine.callee.number"),
        ("if True:\n    from engine.callee import number", "number"),
    ],
)
def test_a_second_process_is_warm_until_a_callee_in_another_file_changes(package, statement, name):
    (package / "engine" / "caller.py").write_text(CALLER.format(statement, name))
    assert [launch(package), launch(package)] == ["1 cold", "1 warm"]
    (package / "engine" / "callee.py").write_text(CALLEE.format(2))
    assert launch(package) == "2 cold"


def test_modules_may_import_each_other(package):
    (package / "engine" / "callee.py").write_text(CALLEE.format(1) + "def later():\n    import engine.caller\n")
    assert [launch(package), launch(package)] == ["1 cold", "1 warm"]


def test_constants_do_not_multiply_a_subroutine():
    @subroutine
    def double(number):
        return 2 * number

    assert numba.njit(lambda: double(1) + double(2) + double(number=3))() == 12
    assert len(double.signatures) == 1


def test_the_processor_features_are_in_the_form_that_vectors_expect():
    assert all(feature[0] in "+-" for feature in cpu_features() if feature)
    assert platform.machine() != "x86_64" or "+sse2" in cpu_features()


def test_a_damaged_cache_is_replaced(package):
    launch(package)
    for file in (package / "cache").rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert [launch(package), launch(package)] == ["1 cold", "1 warm"]


def test_a_cache_that_cannot_be_written_costs_only_time(package):
    (package / "cache").write_text("a file where the folder should be")
    assert launch(package) == "1 cold"


def test_the_engine_gives_the_same_answer_from_the_cache():
    script = (
        "from engine.chunks import workers; from engine.world import World; from tests.oracle import picture\n"
        "world = World(picture('.## ##. .#.'), engine='chunks'); world.step(1103)\n"
        "print(world.population, len(workers._work.stats.cache_misses))"
    )
    runs = [subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True) for _ in range(2)]
    assert runs[1].stdout == "116 0\n"

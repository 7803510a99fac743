"""The real program, on a machine that kills it or runs short of disk or memory."""

import os
import subprocess
import sys

import pytest

from engine.folders import ROOT
from tests.programs import ON_WINDOWS

with_limits = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits")

SAVES = [("run", "soup:200", "-o", "a.rle"), ("gif", "glider", "-o", "a.gif")]
KILLED_WHILE_SAVING = "os.fsync = lambda _: os.kill(os.getpid(), 9)"
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
CTRL_C_INSIDE_LLVM = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
def watch(frame, event, _):
    if event == "call" and frame.f_code.co_name == "_object_getbuffer_hook":
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)
sys.setprofile(watch)
"""
# 200 MB more than the program takes once it has loaded.
LITTLE_MEMORY = """
import resource
main.main("run", "glider", "-g", "9")
limit = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
"""


def glowlife(folder, hardship, *arguments, **variables):
    script = f"import os, sys, main\n{hardship}\nsys.exit(main.main(*{arguments}))"
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    command = [sys.executable, "-B", "-c", script]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("arguments", SAVES)
def test_a_kill_while_saving_keeps_the_older_file(tmp_path, arguments):
    (path := tmp_path / arguments[-1]).write_text("older")
    assert glowlife(tmp_path, KILLED_WHILE_SAVING, *arguments).returncode == (9 if ON_WINDOWS else -9)
    assert path.read_text() == "older"


@with_limits
@pytest.mark.parametrize("arguments", SAVES)
def test_a_full_disk_is_one_line_and_keeps_the_older_file(tmp_path, arguments):
    (path := tmp_path / arguments[-1]).write_text("older")
    done = glowlife(tmp_path, FULL_DISK, *arguments)
    assert done.returncode == 1 and done.stderr.startswith(f"glowlife: cannot write {path.name}: File too large\n")
    assert "Traceback" not in done.stderr
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "older")]


@with_limits
def test_seeds_under_a_memory_cap_stops_with_one_line(tmp_path):
    (tmp_path / "a.lif").write_text("#Life 1.06\n" + "".join(f"{n // 2 * 999 + n % 2} 0\n" for n in range(20_000)))
    done = glowlife(tmp_path, LITTLE_MEMORY, "run", "a.lif", "--rule", "Seeds", "-g", "1e6", "--engine", "chunks")
    assert done.returncode == 1
    assert done.stderr == "glowlife: a.lif: the world has outgrown the memory that the system allows\n"


def test_ctrl_c_while_a_kernel_loads_is_one_line(tmp_path):
    done = glowlife(tmp_path, CTRL_C_INSIDE_LLVM, "run", "soup:512", "--rule", "34 Life:T512,512", "-g", "1e15")
    assert (done.returncode, done.stderr) == (130, "glowlife: interrupted\n")


BUSY_JOB = """
import numpy
from engine.jobs import Job
Job("", lambda _: [numpy.unique(numpy.arange(10**5)) for _ in range(10**6)])
"""


@pytest.mark.parametrize(("pattern", "status"), [("glider", 0), ("no such pattern", 1)])
def test_a_job_that_is_still_at_work_does_not_spoil_the_exit(tmp_path, pattern, status):
    done = glowlife(tmp_path, BUSY_JOB, "run", pattern)
    assert done.returncode == status and pattern in done.stdout + done.stderr


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    done = glowlife(tmp_path, "", "run", "glider", NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    assert done.returncode == 0 and "population 5" in done.stdout and "NUMBA_CACHE_DIR" in done.stderr

import functools
import io
import json
import signal
import subprocess
import sys

import pytest

from engine.folders import ROOT
from engine.formats import load_pattern
from game.cli import COMMANDS, run_command_line
from tests import windows
from tests.oracle import picture
from tests.programs import ON_WINDOWS

MAIN = [sys.executable, str(ROOT / "main.py")]


@pytest.fixture
def run(capsys, monkeypatch):
    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return run_command_line(["run", *map(str, arguments)]), *capsys.readouterr()

    return call


def test_one_line_of_json_for_each_pattern_even_one_that_fails(run):
    status, out, err = run("r-pentomino", "none.rle", "-g", "1103", "--json", "-", stdin="#")
    first, second, third = map(json.loads, out.splitlines())
    assert (first["generation"], first["population"], first["bounds"][2:]) == (1103, 116, [501, 525])
    assert second == {"source": "none.rle", "error": "cannot read none.rle: No such file or directory"}
    assert third == {"source": "-", "rule": "B3/S23", "generation": 1103, "population": 0, "bounds": None}
    assert (status, err.count("\n")) == (1, 1)


def test_the_picture_can_be_read_back(run):
    assert run("-", "-g", "1", "--print", stdin=run("-", "--print", stdin="3o!")[1])[:2] == (0, "#\n#\n#\n")


def test_generations_count_from_the_pattern_as_loaded(run, tmp_path):
    run("-", "-g", "2^3", "-o", tmp_path / "a.rle", stdin="#CXRLE Gen=10\n#N Mine\nbo$2bo$3o!")
    saved = load_pattern(tmp_path / "a.rle")
    assert (saved.cells, saved.generation, saved.name) == (picture(".#. ..# ###", 2, 2), 18, "Mine")


@pytest.mark.parametrize("option", [["-g", "soon"], ["--rule", "B9"], ["--seed", "-1"], ["--engine", "fast"], ["--x"]])
def test_a_bad_option_gets_one_line(run, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        run("glider", *option)
    (line,) = capsys.readouterr().err.splitlines()
    assert option[0] in line


def test_help_and_version_load_neither_numba_nor_pygame():
    calls = [["--version"], ["--help"], *([name, "--help"] for name in COMMANDS)]
    script = f"""
import contextlib, sys
from game.cli import run_command_line
for call in {calls}:
    with contextlib.suppress(SystemExit):
        run_command_line(call)
sys.exit(bool({{"numba", "pygame"}} & set(sys.modules)))"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.count("usage:") == len(calls) - 1


def test_ctrl_c_ends_with_one_line():
    command = [*MAIN, "run", "soup:8x8:0", "soup:512", "--rule", "34 Life:T512,512", "-g", "1e15"]
    pipe = subprocess.PIPE
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a job in the background would ignore it
    options = {"creationflags": subprocess.CREATE_NO_WINDOW} if ON_WINDOWS else {"preexec_fn": heed}
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, **options) as process:
        try:
            process.stdout.readline()
            if ON_WINDOWS:
                windows.press_ctrl_c(process)
            else:
                process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (130, "glowlife: interrupted\n")
        finally:
            process.kill()


def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen([*MAIN, "run", "glider"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_a_saved_result_keeps_only_the_credits_that_are_true(tmp_path):
    (tmp_path / "theirs.rle").write_text("#O Conway\nx = 3, y = 1, rule = B3/S23\n3o!")
    saved = tmp_path / "a.rle"
    assert run_command_line(["run", "glider", "-g", "4", "-o", str(saved)]) == 0
    assert "#O Richard Guy" in saved.read_text() and "Rank" not in saved.read_text()
    assert run_command_line(["run", str(tmp_path / "theirs.rle"), "--rule", "Seeds", "-o", str(saved)]) == 0
    assert "#O" not in saved.read_text() and "by Conway" in saved.read_text()

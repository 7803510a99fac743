"""Every command, whatever its arguments start with and wherever its output goes."""

import importlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.folders import ROOT
from game.cli import COMMANDS, run_command_line

ODD_NAME = "ж☃.rle"  # in neither cp1252 nor cp932 as a whole
CALLS = [
    ["--version"],
    ["--help"],
    *([name, "--help"] for name in COMMANDS),
    ["patterns"],
    ["patterns", "gosper"],
    ["run", ODD_NAME],
    ["run", ODD_NAME, "--print"],
    ["identify", ODD_NAME],
    ["gif", ODD_NAME, "-o", "☃.png", "--caption", "caf\udce9 ☃"],
]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (ODD_NAME, "-x.rle", "--json"):
        Path(name).write_bytes(b"#N caf\xe9\n#C caf\xe9\nx = 2, y = 2\n2o$2o!")


def status_of(call):
    try:
        return run_command_line(call)
    except SystemExit as leaving:
        return leaving.code


@pytest.mark.parametrize(
    ("call", "field", "value"),
    [
        (["run", "--", "-x.rle"], "pattern", ["-x.rle"]),
        (["run", "a", "-g", "1", "b", "--", "-x.rle", "--json", "--"], "pattern", ["a", "b", "-x.rle", "--json", "--"]),
        (["run", "--json", "--", "-"], "pattern", ["-"]),
        (["run", "a", "--"], "pattern", ["a"]),
        (["identify", "--", "-x.rle"], "pattern", ["-x.rle"]),
        (["gif", "-o", "a.gif", "--", "-x.rle"], "pattern", "-x.rle"),
        (["play", "--", "-x.rle"], "pattern", "-x.rle"),
        (["--", "-x.rle"], "pattern", "-x.rle"),
        (["patterns", "--", "-52"], "query", ["-52"]),
        (["screensaver", "--", "/s"], "switch", ["/s"]),
    ],
)
def test_words_after_two_dashes_are_not_options(call, field, value, monkeypatch):
    command = importlib.import_module(f"game.cli.{call[0] if call[0] in COMMANDS else 'play'}")
    monkeypatch.setattr(command, "run", lambda args: getattr(args, field))
    assert run_command_line(call) == value


def test_a_file_named_like_an_option_runs(capsys):
    assert run_command_line(["run", "--json", "--", "-x.rle", "--json"]) == 0
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(answer["source"], answer["population"]) for answer in answers] == [("-x.rle", 4), ("--json", 4)]


@pytest.mark.parametrize(
    ("call", "cause"), [(["gif", "--", "a", "-b"], "arguments: -b "), (["gif", "a", "-o", "--", "b"], "one argument")]
)
def test_misplaced_dashes_get_one_line(call, cause, capsys):
    assert status_of(call) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1252", "cp932", "ascii"])
@pytest.mark.parametrize("call", CALLS, ids=ascii)
def test_any_encoding_takes_the_output(call, encoding, monkeypatch):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding))
    assert status_of(call) == 0
    assert sys.stdout.buffer.getvalue()


def test_what_an_encoding_lacks_is_escaped_and_the_rest_kept(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp932"))
    run_command_line(["run", ODD_NAME])
    assert sys.stdout.buffer.getvalue().decode("cp932").startswith("ж\\u2603.rle: B3/S23")


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize("missing", ["stdout", "stderr"])
@pytest.mark.parametrize("call", CALLS, ids=ascii)
def test_a_command_works_without_a_stream(call, missing, capsys, monkeypatch):
    monkeypatch.setattr(sys, missing, None)
    assert status_of(call) == 0
    assert "glowlife: " not in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status", "out", "err"),
    [
        ("--help >&-", 0, "", ""),
        ("--help >/dev/full", 1, "", "glowlife: No space left on device\n"),
        ("patterns nothing-at-all 2>&-", 1, "", ""),
        ("patterns nothing-at-all 2>/dev/full", 1, "", ""),
        ("run block --print 2>/dev/full", 0, "##\n##\n", ""),
    ],
)
def test_closed_and_full_streams_in_a_shell(line, status, out, err):
    command = ["sh", "-c", f'"$0" "$1" {line}', sys.executable, ROOT / "main.py"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONUNBUFFERED": ""})
    assert (done.returncode, done.stdout, done.stderr) == (status, out, err)

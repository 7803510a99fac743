"""The other programs that tests drive, such as `bgolly` and `xdotool`. Under Wine they are those of its Linux host."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ON_WINDOWS = sys.platform == "win32"
UNDER_WINE = ON_WINDOWS and hasattr(ctypes.cdll.ntdll, "wine_get_version")
_LENT_TO_WINE = {"bgolly", "gifsicle", "Xvfb", "xdotool", "openbox"}  # the rest try features that only Linux has


def needs(*programs):
    """Skip a test without these programs, except in CI, where it must run."""
    if ON_WINDOWS and (foreign := [program for program in programs if program not in _LENT_TO_WINE]):
        return pytest.mark.skip(reason=f"Windows has no {', '.join(foreign)}")
    missing = [] if os.environ.get("CI") else [program for program in programs if not _is_installed(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def run_program(*command, cwd=None, input=b"", env=None, check=True):
    """As `subprocess.run`, with the output captured as bytes. Name files relative to `cwd`."""
    if UNDER_WINE:
        done = _run_on_host(command, cwd or Path.cwd(), input)
    else:
        done = subprocess.run(command, cwd=cwd, input=input, env=env, capture_output=True)
    assert not (check and done.returncode), done
    return done


def _is_installed(program):
    return _host_shell(f"command -v {program} >/dev/null") == 0 if UNDER_WINE else shutil.which(program)


def _run_on_host(command, cwd, given):
    """Windows' pipes do not reach a Linux program, so its streams are files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = source, output, errors = [Path(folder, name) for name in ("in", "out", "err")]
        source.write_bytes(given)
        streams = "<{} >{} 2>{}".format(*map(_on_host, files))
        status = _host_shell(f"cd {_on_host(cwd)} && {shlex.join(command)} {streams}")
        return subprocess.CompletedProcess(command, status, output.read_bytes(), errors.read_bytes())


def _on_host(path):
    """The host's name for a file, quoted for its shell."""
    translate = ctypes.cdll.kernel32.wine_get_unix_file_name
    translate.restype = ctypes.c_char_p
    return shlex.quote(translate(str(path)).decode())


def _host_shell(line):
    """`subprocess` could start a Linux program, but not wait for it."""
    arguments = (ctypes.c_char_p * 4)(b"sh", b"-c", line.encode(), None)
    wait = True
    return ctypes.cdll.ntdll["__wine_unix_spawnvp"](arguments, wait)

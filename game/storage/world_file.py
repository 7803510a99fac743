"""One saved world: a zip, so that one rename saves it all and checksums show damage. See docs/saving.md."""

import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, fields, replace
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

from engine.cells import EMPTY, Cells
from engine.edits import Edit
from engine.formats import read_stream
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from engine.warming import Compiling
from engine.world import Snapshot, World
from game.storage.arrays import Fields, read_cell_sets, read_snapshot, write_cell_sets, write_snapshot
from game.storage.past import Branch, Past, Step, Stop
from game.storage.records import decode, encode

FORMAT = 2
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, TypeError, LookupError, ArithmeticError, RuntimeError)
_STATE, _PAST = "state.json", "past.json"


@dataclass(frozen=True)
class State:
    """What Recent lists, and how the world was being watched."""

    name: str
    rule: str
    population: int
    edited: bool  # whether it holds work of the user's
    camera: tuple[str, str, float]  # x and y as exact fractions, and the zoom
    speed: str  # generations a second, which may be "inf"
    playing: bool
    tracking: str = ""  # how the camera was moving by itself


def write_world(file: BinaryIO, state: State, past: Past) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_STATE, encode(asdict(state), FORMAT))
        archive.writestr(_PAST, json.dumps(_write_past(archive, past)))


def read_state(path: Path) -> State:
    """Raises NewerFormat, or one of DAMAGE."""
    with zipfile.ZipFile(path) as archive:
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in archive.infolist()):
            raise ValueError("it is packed in an unknown way")  # and each other unpacker has errors of its own
        stored = decode(archive.read(_STATE), FORMAT)
    state = State(**{field.name: stored[field.name] for field in fields(State) if field.name in stored})
    x, y, zoom = state.camera
    Fraction(x), Fraction(y)
    if not (float(zoom) > 0 and float(state.speed) > 0 and state.population >= 0):
        raise ValueError("a figure is out of range")
    return state


def read_past(path: Path) -> Past:
    with zipfile.ZipFile(path) as archive:
        state = json.loads(archive.read(_STATE))
        if state["format"] == 1:
            return _from_format_1(archive, state["edited"])
        return _read_past(archive, json.loads(archive.read(_PAST)))


def _write_past(archive: zipfile.ZipFile, past: Past) -> Fields:
    at_start = past.present_step == 0 and past.present.generation == past.start.generation
    return {
        "about": _about_fields(past.about),
        "start": write_snapshot(archive, "start", past.start),
        "present": None if at_start else write_snapshot(archive, "present", past.present),
        "present_step": past.present_step,
        "steps": [_step_fields(step) for step in past.steps],
        "cells": write_cell_sets(archive, "edits", [step.edit.cells for step in past.steps]),
        "branches": [branch._asdict() for branch in past.branches],
        "here": past.here,
        "undos": past.undos,
        "redos": past.redos,
    }


def _read_past(archive: zipfile.ZipFile, stored: Fields) -> Past:
    start = read_snapshot(archive, stored["start"])
    cell_sets = read_cell_sets(archive, stored["cells"])
    return Past(
        about=_about(stored["about"], start),
        start=start,
        steps=[_step(each, cells) for each, cells in zip(stored["steps"], cell_sets, strict=True)],
        branches=[Branch(each["last_step"], each["end"], [*map(tuple, each["graph"])]) for each in stored["branches"]],
        here=Stop(*stored["here"]),
        undos=[Stop(*stop) for stop in stored["undos"]],
        redos=[(Stop(*led_to), Stop(*made_at)) for led_to, made_at in stored["redos"]],
        present=read_snapshot(archive, stored["present"]) if stored["present"] else start,
        present_step=stored["present_step"],
    )


def _about_fields(about: Pattern) -> Fields:
    words = {"name": about.name, "author": about.author, "comments": about.comments, "script": about.script}
    return words | {"stated_rule": about.stated_rule and str(about.stated_rule)}


def _about(stored: Fields, start: Snapshot) -> Pattern:
    about = Pattern(EMPTY, start.rule, start.generation, stored["name"], stored["author"], tuple(stored["comments"]))
    stated_rule = stored["stated_rule"] and parse_rule(stored["stated_rule"])
    return replace(about, script=stored["script"], stated_rule=stated_rule)


def _step_fields(step: Step) -> Fields:
    edit = step.edit
    rule = edit.rule and str(edit.rule)
    return {"after": step.after, "generation": edit.generation, "mode": edit.mode, "clears": edit.clears, "rule": rule}


def _step(stored: Fields, cells: Cells) -> Step:
    clears = stored["clears"] and Rect(*stored["clears"])
    rule = stored["rule"] and parse_rule(stored["rule"])
    return Step(stored["after"], Edit(stored["generation"], cells, stored["mode"], clears, rule))


def _from_format_1(archive: zipfile.ZipFile, edited: bool) -> Past:
    """It held only the present, which becomes the start. An empty edit records that it had been edited."""
    (name,) = set(archive.namelist()) - {_STATE}
    with archive.open(name) as file:
        pattern = read_stream(file, name)
    start = World.of(pattern, compiling=Compiling.IF_REQUIRED).snapshot()
    steps = [Step(0, Edit(start.generation))] if edited else []
    branch = Branch(len(steps), start.generation, [(start.generation, start.population)])
    return Past(replace(pattern, cells=EMPTY), start, steps, [branch], Stop(0, start.generation), [], [], start, 0)

"""Cells in a zip as the engines hold them, so that no world is too large to store.

Each array is one member of little-endian integers. The JSON that names the member gives its shape.
"""

import math
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from engine.cells import EMPTY, Cells
from engine.chunks.transfer import ChunkCopy
from engine.rules import parse_rule
from engine.tree import Tree
from engine.tree.layers import Layers
from engine.warming import Compiling
from engine.world import Snapshot, World

Fields = dict[str, Any]
_PIECE = 2**20  # bytes at a time, between which the window gets its turn


def write_snapshot(archive: ZipFile, name: str, snapshot: Snapshot) -> Fields:
    fields: Fields = {"rule": str(snapshot.rule), "generation": snapshot.generation, "population": snapshot.population}
    for key, value in snapshot.frozen.fields().items():
        fields[key] = _write(archive, f"{name}/{key}", value) if isinstance(value, np.ndarray) else value
    return fields


def read_snapshot(archive: ZipFile, fields: Fields) -> Snapshot:
    rule = parse_rule(fields["rule"])
    if "rows" in fields:
        x, y = fields["origin"]
        chunks = ChunkCopy((x, y), _read(archive, fields["places"]), _read(archive, fields["rows"]))
        return Snapshot(rule, fields["generation"], fields["population"], chunks)
    levels = np.split(_read(archive, fields["branches"]), np.cumsum(fields["levels"])[:-1])
    tree = Tree.from_layers(Layers(_read(archive, fields["leaves"]), levels))
    return World(tree.listed_if_small(), rule, fields["generation"], compiling=Compiling.IF_REQUIRED).snapshot()


def write_cell_sets(archive: ZipFile, name: str, sets: list[Cells]) -> Fields:
    """All in one array, since a long drawing has thousands."""
    words = [array.ravel() for cells in (EMPTY, *sets) for array in (cells.xs, cells.ys, cells.bits)]
    return {
        "sets": [{"x": cells.x, "y": cells.y, "strips": len(cells.xs), "planes": cells.planes} for cells in sets],
        "words": _write(archive, name, np.concatenate(words)),
    }


def read_cell_sets(archive: ZipFile, fields: Fields) -> list[Cells]:
    words = _read(archive, fields["words"])
    sets = []
    for each in fields["sets"]:
        strips = each["strips"]
        planes = each["planes"]
        xs, ys, bits, words = np.split(words, [strips, 2 * strips, (2 + planes) * strips])
        sets.append(Cells(each["x"], each["y"], xs, ys, bits.reshape(strips, planes)))
    return sets


def _write(archive: ZipFile, name: str, array: NDArray[Any]) -> Fields:
    array = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    data = array.reshape(-1).view(np.uint8)
    with archive.open(name, "w", force_zip64=len(data) > 2**30) as member:
        for start in range(0, len(data), _PIECE):
            member.write(data[start : start + _PIECE].data)
    return {"member": name, "type": array.dtype.str, "shape": array.shape}


def _read(archive: ZipFile, fields: Fields) -> NDArray[Any]:
    kind = np.dtype(fields["type"])
    shape = fields["shape"]
    data = np.empty(math.prod(shape) * kind.itemsize, np.uint8)
    with archive.open(fields["member"]) as member:
        pieces = range(0, len(data), _PIECE)
        count = sum(member.readinto(data[start : start + _PIECE].data) for start in pieces)  # type: ignore[attr-defined]
        if count != len(data) or member.read(1):  # reaching the end is also what tests the checksum
            raise ValueError("an array has the wrong length")
    return data.view(kind).reshape(shape)

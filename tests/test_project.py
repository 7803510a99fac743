"""The shape of the project: what depends on what."""

import ast
import graphlib
import tomllib

from engine.folders import ROOT


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_name(path): path for folder in ("engine", "game") for path in (ROOT / folder).rglob("*.py")}


def imports(path):
    """Every module that a file imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            members = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (member if member in SOURCES else node.module for member in members)


def test_the_engine_knows_nothing_of_pygame_or_the_game():
    used = {
        name.split(".")[0] for module, path in SOURCES.items() if module.startswith("engine") for name in imports(path)
    }
    assert "numba" in used
    assert not used & {"pygame", "game"}


def test_what_free_play_builds_on_knows_nothing_of_it():
    above = ("game.play", "game.features", "game.app", "game.cli")
    below = {module: path for module, path in SOURCES.items() if not module.startswith(above)}
    assert "game.screensaver.director" in below
    assert [(module, name) for module, path in below.items() for name in imports(path) if name.startswith(above)] == []


def test_there_is_no_import_cycle():
    graph = {module: set(imports(path)) & SOURCES.keys() for module, path in SOURCES.items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == SOURCES.keys()


def test_requirements_are_the_projects_run_and_test_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    listed = [line for line in lines if line and not line.startswith("#")]
    assert listed == project["project"]["dependencies"] + project["dependency-groups"]["test"]

"""The shape of the project: what depends on what."""

import ast
import functools
import graphlib
import tomllib

from engine.folders import ROOT

# From the top down, as in docs/architecture.md.
LAYERS = (
    ["game.cli"],
    ["game.app"],
    ["game.features"],
    ["game.play"],
    ["game.widgets"],
    ["game.screensaver"],
    ["game.recording"],
    ["game.view", "game.library", "game.storage"],
    ["engine"],
)


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_name(path): path for folder in ("engine", "game") for path in (ROOT / folder).rglob("*.py")}


def imports(path, for_types=True):
    """Every module that a file imports, inside functions too."""
    tree = ast.parse(path.read_bytes())
    if not for_types:
        tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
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


def is_in(module, package):
    return f"{module}.".startswith(f"{package}.")


def layer_of(module):
    return next((depth for depth, names in enumerate(LAYERS) for name in names if is_in(module, name)), None)


@functools.cache
def our_imports():
    return [(module, name) for module, path in SOURCES.items() for name in imports(path) if name in SOURCES]


def test_every_module_is_in_a_layer():
    assert [module for module in SOURCES if layer_of(module) is None] == ["game"]


def test_a_layer_imports_only_from_those_below_it():
    assert ("game.app.loop", "game.play.game") in our_imports()
    assert [(module, name) for module, name in our_imports() if layer_of(name) < layer_of(module)] == []


def test_features_share_only_their_common_folder():
    def feature_of(module):
        return module.split(".")[2] if module.startswith("game.features.") else None

    pairs = {(feature_of(module), feature_of(name)) for module, name in our_imports()}
    assert {used for user, used in pairs if user and used and used != user} == {"common"}


def test_widgets_know_nothing_of_life():
    used = {name for module, name in our_imports() if is_in(module, "game.widgets") and not is_in(name, "game.widgets")}
    assert used <= {"engine.errors", "game.view.sdl", "game.view.text", "game.view.theme"}


def test_play_draws_nothing():
    def draws(path):
        return any(map(path.read_text("utf-8").count, ("pygame.draw", ".blit(", ".paint(", "ui.box(", "ui.text(")))

    drawing = {module for module, path in SOURCES.items() if draws(path)}
    assert "game.features.transport" in drawing
    assert [module for module in drawing if is_in(module, "game.play")] == []


def test_there_is_no_import_cycle():
    graph = {module: set(imports(path, for_types=False)) & SOURCES.keys() for module, path in SOURCES.items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == SOURCES.keys()


def test_requirements_are_the_projects_run_and_test_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    listed = [line for line in lines if line and not line.startswith("#")]
    assert listed == project["project"]["dependencies"] + project["dependency-groups"]["test"]

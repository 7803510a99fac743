"""Where Glowlife's own files are, and every folder of the user's that it knows.

With GLOWLIFE_HOME set, all that it stores goes into that one folder: a portable install, or a test's own.
"""

import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
PATTERNS = ROOT / "patterns"
_APP = "glowlife"


def settings_file() -> Path:
    return _unless_overridden(platformdirs.user_config_path(_APP)) / "settings.json"


def themes_folder() -> Path:
    return _unless_overridden(platformdirs.user_config_path(_APP)) / "themes"


def worlds_folder() -> Path:
    return _unless_overridden(platformdirs.user_data_path(_APP)) / "worlds"


def state_folder() -> Path:
    return _unless_overridden(platformdirs.user_state_path(_APP))


def pictures_folder() -> Path:
    return _unless_overridden(platformdirs.user_pictures_path() / "Glowlife", "pictures")


def cache_folder() -> Path:
    """For compiled code. numba's own variable comes first."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or _unless_overridden(platformdirs.user_cache_path(_APP), "cache"))


def usual_places() -> dict[str, Path]:
    """Where people keep their own files, by name. These are only offered for browsing."""
    return {
        "Home": Path.home(),
        "Downloads": platformdirs.user_downloads_path(),
        "Documents": platformdirs.user_documents_path(),
    }


def _unless_overridden(usual: Path, inside: str = "") -> Path:
    home = os.environ.get("GLOWLIFE_HOME")
    return Path(os.path.expanduser(home), inside).absolute() if home else usual  # noqa: PTH111 (Path raises on ~nobody)

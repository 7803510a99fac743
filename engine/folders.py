"""Where Glowlife's own files are, and every folder of the user's that it knows.

With GLOWLIFE_HOME set, all that it stores goes into that one folder: a portable install, or a test's own.
"""

import os
import sys
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
PATTERNS = ROOT / "patterns"
XSCREENSAVER_PAGES = Path("/usr/share/xscreensaver/config")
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


def launchers_folder() -> Path:
    """For the programs that the system starts as its screensaver."""
    return _unless_overridden(platformdirs.user_data_path(_APP)) / "launchers"


def menu_folder() -> Path:
    """The applications menu, or the Start menu. It is the system's, so GLOWLIFE_HOME does not move it."""
    return platformdirs.user_applications_path()


def xscreensaver_file() -> Path:
    return Path.home() / ".xscreensaver"


def font_folders() -> list[Path]:
    if sys.platform == "win32":
        shared = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    elif sys.platform == "darwin":
        shared = [Path("/System/Library/Fonts"), Path("/Library/Fonts")]
    else:
        shared = [Path(folder, "fonts") for folder in platformdirs.site_data_dir(multipath=True).split(os.pathsep)]
    return [*shared, platformdirs.user_fonts_path()]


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

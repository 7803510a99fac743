"""Where Glowlife's own files are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
PATTERNS = ROOT / "patterns"

"""Timings, beside the peers'. `python -m tests.benchmarks` runs them."""

import os

from engine.folders import cache_folder

# The benchmarks play in scratch homes, and must still find the kernels compiled.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder()))

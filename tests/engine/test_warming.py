import subprocess
import sys

from engine.folders import ROOT

COLD_KERNELS = """
import gc
from numba.core.dispatcher import Dispatcher
import game.app.features
from engine.warming import warm_first, warm_later
from game.cli import kernels

warm_first(kernels.FIRST, lambda _: None)
warm_later(kernels.LATER)
found = [each for each in gc.get_objects() if isinstance(each, Dispatcher) and each.stats.cache_path]
found = [each for each in found if each.__module__.startswith(("engine.", "game."))]
print(len(found), *(each.__name__ for each in found if not each.signatures))
"""


def test_no_kernel_is_left_to_compile_in_the_middle_of_play():
    output = subprocess.run([sys.executable, "-c", COLD_KERNELS], cwd=ROOT, capture_output=True, text=True, check=True)
    count, *cold = output.stdout.splitlines()[-1].split()
    assert int(count) > 20 and not cold

"""What the states in a file become in the world. They stay as they are, except under LifeHistory."""

import numpy as np

REFUSED = -1
# Odd states are alive. State 6 is a wall that kills its neighbours, which Life cannot play.
HISTORY = np.array([0, 1, 0, 1, 0, 1, REFUSED])


def stray_state(state: int, states: int) -> str:
    """Why a cell in this state cannot be read."""
    if state < states:
        return "LifeHistory's state 6 is a permanent wall that kills its neighbours, so this pattern is not Life"
    return f"a cell is in state {state}, and the rule has only {states} states"

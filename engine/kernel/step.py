"""Step LANES windows of 64 x 64 cells at once, under any rule.

Row y of plane p of the window in lane l is word `p * PLANE_WORDS + y * LANES + l` of a workspace.
"""

from engine.bits import Words
from engine.jit import subroutine
from engine.kernel.adders import step_by_adders
from engine.kernel.ageing import age_row, dying_cells
from engine.kernel.diagram import DIAGRAM_WORDS, forget_answers, share_answers, step_by_diagram
from engine.kernel.program import ALTERNATES, BY_COUNT, BY_DIAGRAM, LIFE_LOGIC, METHOD, PLANES, STATES
from engine.vectors import LANES, aligned_words, load_row, store

SIDE = 64
PLANE_WORDS = SIDE * LANES
INSIDE, _ALIVE, _DIAGRAM = (slot * PLANE_WORDS for slot in range(8, 11))  # after the eight planes


def new_workspace() -> Words:
    """Room for the kernel. Each thread needs its own."""
    return aligned_words(_DIAGRAM + DIAGRAM_WORDS)


@subroutine
def step_windows(work: Words, program: Words, parity: int, generations: int, top: int, bottom: int, boxed: int) -> None:
    """Step the windows in place, from a generation of that parity. Each generation spoils one more cell at every edge.

    Only rows `top` up to `bottom` may hold cells. The others must be zero as far as the cells can spread, and one
    more. When `boxed`, cells stay dead where the window at INSIDE has a 0.
    """
    states, planes = program[0, STATES], program[0, PLANES]
    alive = _ALIVE if planes > 1 else 0
    if planes > 1:
        for at in range(0, SIDE * LANES, LANES):
            store(work, alive + at, load_row(work, at) & ~dying_cells(work, at, PLANE_WORDS, planes))
    if program[0, METHOD] == BY_DIAGRAM:
        forget_answers(work[_DIAGRAM:])
    for spoiled in range(1, generations + 1):
        line = program[(parity + spoiled - 1) & 1]
        start, stop = max(top - spoiled, spoiled) * LANES, min(bottom + spoiled, SIDE - spoiled) * LANES
        if line[METHOD] == LIFE_LOGIC:
            step_by_adders(work, alive + start, alive + stop, line, is_life=True)
        elif line[METHOD] == BY_COUNT:
            step_by_adders(work, alive + start, alive + stop, line, is_life=False)
        else:
            step_by_diagram(work[alive:], start, stop, line, spoiled - 1, work[_DIAGRAM:])
            if spoiled == 1 and not program[0, ALTERNATES]:
                share_answers(work[_DIAGRAM:])
        if boxed:
            for at in range(start, stop, LANES):
                store(work, alive + at, load_row(work, alive + at) & load_row(work, INSIDE + at))
        if planes > 1:
            for at in range(start, stop, LANES):
                store(work, alive + at, age_row(work, at, PLANE_WORDS, planes, states, load_row(work, alive + at)))

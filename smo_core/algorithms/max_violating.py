"""The maximal violating pair: Keerthi et al. 2001, in the form of WSS 1 in Fan, Chen and Lin 2005.

α is optimal when no F that could be pushed up lies below one that could be pushed down. No b is needed.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from smo_core.arguments import Floats, Rows
from smo_core.measures import can_move
from smo_core.records import Event
from smo_core.state import State
from smo_core.take_step import take_step


def max_violating(state: State, _: Random) -> Iterator[Event]:
    sets = UpAndLow(state)
    while True:
        i1 = sets.least_of_up()
        partners, rise = sets.partners(i1)
        if closed(rise, state.tol):
            return
        i2 = partners.item(rise.argmax())
        if not (yield from take_step(state, i1, i2, "max-violating")):
            return
        sets.update(i1, i2)


def closed(rise: Floats, tol: float) -> bool:
    """Whether b_low − b_up, which is the largest rise, is at most 2·tol."""
    return len(rise) == 0 or rise.item(rise.argmax()) <= 2 * tol


class UpAndLow:
    """The points whose α·y can go up, and those whose α·y can go down."""

    def __init__(self, state: State) -> None:
        self._state = state
        up, self._low = can_move(state.problem.y, state.alphas, state.problem.C)
        self._unless_up = np.where(up, 0, np.inf)  # added to F, it hides all other points

    def least_of_up(self) -> int:
        """The point whose F is b_up."""
        return int((self._state.F + self._unless_up).argmin())

    def partners(self, i1: int) -> tuple[Rows, Floats]:
        """The points of `low` with F2 > F1, which are few late in a run, and the rise F2 − F1 of each."""
        F, F1 = self._state.F, self._state.F.item(i1)
        (rows,) = (self._low & (F > F1)).nonzero()
        return rows, F.take(rows) - F1

    def update(self, *moved: int) -> None:
        state = self._state
        for i in moved:
            up, self._low[i] = can_move(state.labels[i], state.alphas.item(i), state.problem.C)
            self._unless_up[i] = 0.0 if up else np.inf

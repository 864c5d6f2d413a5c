"""The maximal violating pair: Keerthi et al. 2001, in the form of WSS 1 in Fan, Chen and Lin 2005.

α is optimal when no F that could be pushed up lies below one that could be pushed down. No b is needed.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from smo_core.arguments import Floats
from smo_core.measures import can_move
from smo_core.records import Event
from smo_core.state import State
from smo_core.take_step import take_step


def max_violating(state: State, _: Random) -> Iterator[Event]:
    sets = UpAndLow(state)
    while True:
        i1, i2 = int(sets.F_of_up().argmin()), int(sets.F_of_low().argmax())
        if state.F[i2] - state.F[i1] <= 2 * state.tol:  # b_low − b_up
            return
        if not (yield from take_step(state, i1, i2, "max-violating")):
            return
        sets.update(i1, i2)


class UpAndLow:
    """The two sets, as 0 for a member and ±∞ otherwise, so that adding one to F hides all others."""

    def __init__(self, state: State) -> None:
        self._state = state
        up, low = can_move(state.problem.y, state.alphas, state.problem.C)
        self._up, self._low = np.where(up, 0, np.inf), np.where(low, 0, -np.inf)
        self._scratch = np.empty(state.problem.n)

    def F_of_up(self) -> Floats:
        """Valid until the next call of either."""
        return np.add(self._state.F, self._up, out=self._scratch)

    def F_of_low(self) -> Floats:
        return np.add(self._state.F, self._low, out=self._scratch)

    def update(self, *moved: int) -> None:
        state = self._state
        for i in moved:
            up, low = can_move(state.labels[i], state.alphas.item(i), state.problem.C)
            self._up[i], self._low[i] = 0 if up else np.inf, 0 if low else -np.inf

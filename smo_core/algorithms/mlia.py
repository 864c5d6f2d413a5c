"""Harrington, "Machine Learning in Action", chapter 6, `smoP`: Platt's outer loop with a single partner.

It has no fallback when that partner is refused, and so it usually stops short of the optimum.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from smo_core.algorithms.platt import Attempt, outer_loop
from smo_core.algorithms.simplified import TEXTBOOK, any_other
from smo_core.records import Event, Step, Why
from smo_core.state import State
from smo_core.take_step import take_step


def mlia(state: State, random: Random) -> Iterator[Event]:
    return outer_loop(state, lambda i1: inner_loop(state, i1, random))


def inner_loop(state: State, i1: int, random: Random) -> Attempt:
    flag(state, i1)
    i2, why = select_partner(state, i1, random)
    for outcome in take_step(state, i1, i2, why, TEXTBOOK):
        if isinstance(outcome, Step) or outcome.reason not in ("no-room", "no-peak"):
            flag(state, i2)  # it reached the clip
        yield outcome
    return isinstance(outcome, Step)


def select_partner(state: State, i1: int, random: Random) -> tuple[int, Why]:
    """Of the other flagged points, the first with the largest |E1 − E2|."""
    others = np.isfinite(state.flagged_at)
    others[i1] = False
    if not others.any():
        return any_other(i1, state.problem.n, random), "random"
    return int(np.where(others, np.abs(state.errors - state.error(i1)), -1).argmax()), "flagged"


def flag(state: State, i: int) -> None:
    """The book's cache marks an entry as valid, and never clears the mark."""
    state.flagged_at[i] = min(state.flagged_at[i], state.steps + 1)

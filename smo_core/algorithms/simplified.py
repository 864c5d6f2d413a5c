"""The "simplified SMO" of Stanford's CS229 notes: each violator gets one partner, at random."""

from collections.abc import Iterator
from itertools import count
from random import Random

from smo_core.measures import violates
from smo_core.records import Event, Pass
from smo_core.state import State
from smo_core.take_step import Rules, take_step

MAX_PASSES = 40  # in a row without a step
TEXTBOOK = Rules(needs_peak=True, least_move=1e-5)


def simplified(state: State, random: Random) -> Iterator[Event]:
    n, idle_passes = state.problem.n, 0
    for number in count(1):
        yield Pass(number, "all", state.steps)
        changed = 0
        for i1 in range(n):
            if violates(state, i1):
                changed += yield from take_step(state, i1, any_other(i1, n, random), "random", TEXTBOOK)
        idle_passes = 0 if changed else idle_passes + 1
        if idle_passes == MAX_PASSES:
            return


def any_other(i: int, n: int, random: Random) -> int:
    other = int(random.random() * (n - 1))
    return other + (other >= i)

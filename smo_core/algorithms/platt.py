"""Platt 1998, "Sequential Minimal Optimization", sections 2.2 and 2.5: which two multipliers to move."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import chain, count
from random import Random
from typing import TypeAlias

from smo_core.measures import violates
from smo_core.records import Event, Pass, Why
from smo_core.state import State
from smo_core.take_step import take_step

# Yields what happened, and returns whether a step was taken.
Attempt: TypeAlias = Generator[Event, None, bool]


def platt(state: State, random: Random) -> Iterator[Event]:
    return outer_loop(state, lambda i2: examine_example(state, i2, random))


def outer_loop(state: State, examine: Callable[[int], Attempt]) -> Iterator[Event]:
    """One pass over all points, then passes over the free ones until they settle, then all again."""
    examine_all = True
    for number in count(1):
        yield Pass(number, "all" if examine_all else "free", state.steps)
        changed = 0
        for i in range(state.problem.n) if examine_all else free_points(state):
            if violates(state, i):
                changed += yield from examine(i)
        if examine_all and not changed:
            return
        examine_all = not examine_all and not changed


def examine_example(state: State, i2: int, random: Random) -> Attempt:
    """Try partners for the violator i2 until one yields a step."""
    for i1, why in partners(state, i2, random):
        if (yield from take_step(state, i1, i2, why)):
            return True
    return False


def partners(state: State, i2: int, random: Random) -> Iterator[tuple[int, Why]]:
    """The three tiers of the second choice."""
    free = state.free.nonzero()[0]
    if len(free) > 1:
        # The step is about |E1 − E2| / η long, and the cache holds the errors of the free points.
        F = state.F[free]
        yield free.item(F.argmin() if state.error(i2) > 0 else F.argmax()), "largest-step"
    for i1 in from_random_start(free.tolist(), random):
        yield i1, "free-scan"
    for i1 in from_random_start(range(state.problem.n), random):
        yield i1, "full-scan"


def free_points(state: State) -> Iterator[int]:
    """Each point that is free when its turn comes."""
    i = -1
    while (i := state.free.tobytes().find(True, i + 1)) >= 0:
        yield i


def from_random_start(rows: Sequence[int], random: Random) -> Iterator[int]:
    start = int(random.random() * len(rows))  # random() alone is promised to repeat across Python versions
    return chain(rows[start:], rows[:start])

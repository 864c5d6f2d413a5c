"""LIBSVM's choice, without shrinking: WSS 2 in Fan, Chen and Lin 2005.

i1 is the same as for the maximal violating pair. i2 is the partner whose unclipped step would gain most.
"""

from collections.abc import Iterator
from random import Random

from smo_core.algorithms.max_violating import UpAndLow, closed
from smo_core.records import Event
from smo_core.state import State
from smo_core.take_step import curvature, take_step

TAU = 1e-12  # stands in for an η that is not positive


def libsvm(state: State, _: Random) -> Iterator[Event]:
    sets = UpAndLow(state)
    while True:
        i1 = sets.least_of_up()
        partners, rise = sets.partners(i1)
        if closed(rise, state.tol):
            return
        eta = curvature(*state.K.pairs(i1, partners))
        eta[eta < TAU] = TAU
        i2 = partners.item((rise * rise / eta).argmax())
        if not (yield from take_step(state, i1, i2, "second-order")):
            return
        sets.update(i1, i2)

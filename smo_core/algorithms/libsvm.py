"""LIBSVM's choice, without shrinking: WSS 2 in Fan, Chen and Lin 2005.

i1 is the same as for the maximal violating pair. i2 is the partner whose unclipped step would gain most.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from smo_core.algorithms.max_violating import UpAndLow
from smo_core.records import Event
from smo_core.state import State
from smo_core.take_step import curvature, take_step

TAU = 1e-12  # stands in for an η that is not positive


def libsvm(state: State, _: Random) -> Iterator[Event]:
    sets, K = UpAndLow(state), state.K
    zeros, taus = np.zeros(state.problem.n), np.full(state.problem.n, TAU)  # faster than a scalar in maximum
    while True:
        i1 = int(sets.F_of_up().argmin())
        rise = sets.F_of_low()
        rise -= state.F[i1]  # F2 − F1 for each partner; the largest is b_low − b_up
        if rise[rise.argmax()] <= 2 * state.tol:
            return
        eta = curvature(K.diagonal.item(i1), K.row(i1), K.diagonal)
        promise = np.square(np.maximum(rise, zeros, out=rise), out=rise)
        promise /= np.maximum(eta, taus, out=eta)
        i2 = int(promise.argmax())
        if not (yield from take_step(state, i1, i2, "second-order")):
            return
        sets.update(i1, i2)

"""The ways of choosing pairs. Each is a generator over a State, and all share one `take_step`."""

from collections.abc import Callable, Iterator
from random import Random

from smo_core.algorithms.libsvm import libsvm
from smo_core.algorithms.max_violating import max_violating
from smo_core.algorithms.mlia import mlia
from smo_core.algorithms.platt import platt
from smo_core.algorithms.simplified import simplified
from smo_core.records import Cause, Event
from smo_core.state import State

ALGORITHMS: dict[str, Callable[[State, Random], Iterator[Event]]] = {
    "platt": platt,
    "mlia": mlia,
    "simplified": simplified,
    "max-violating": max_violating,
    "libsvm": libsvm,
}
# Those that may stop short of the optimum by their own design, and the cause when they do.
GIVES_UP: dict[str, Cause] = {"mlia": "no-fallback", "simplified": "random-partners"}

"""The ways of choosing pairs. Each is a generator over a State, and all share one `take_step`."""

from collections.abc import Callable, Iterator
from random import Random

from smo_core.algorithms.platt import platt
from smo_core.records import Event
from smo_core.state import State

ALGORITHMS: dict[str, Callable[[State, Random], Iterator[Event]]] = {"platt": platt}

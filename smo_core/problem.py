"""A training problem: the points, their labels, C and the kernel, checked once."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from smo_core.arguments import Floats, floats, positive
from smo_core.kernels import Kernel, Linear, Sigmoid

MAX_POINTS = 50_000
MAX_FEATURES = 1_000
MAX_VALUES = 20_000_000


def check_size(points: int, features: int) -> None:
    for count, limit, what in (
        (points, MAX_POINTS, "points"),
        (features, MAX_FEATURES, "features"),
        (points * features, MAX_VALUES, "values"),
    ):
        if count > limit:
            raise ValueError(f"{count:,} {what} is past the limit of {limit:,} {what}")


class Problem:
    """X has a row for each point and y holds −1 or +1. C = inf is the hard margin."""

    def __init__(self, X: ArrayLike, y: ArrayLike, C: float = 1.0, kernel: Kernel | None = None) -> None:
        self.X = _points(X)
        self.y = _labels(y, len(self.X))
        self.C = math.inf if isinstance(C, Real) and C == math.inf else positive("C", C)
        self.kernel = Linear() if kernel is None else kernel
        if not isinstance(self.kernel, Kernel):
            raise ValueError(f"kernel must be Linear(), Polynomial(), RBF() or Sigmoid(), not {kernel!r}")
        if self.hard_margin and isinstance(self.kernel, Sigmoid):
            raise ValueError("a hard margin (C = inf) has no optimum with the sigmoid kernel: use a finite C")
        self.max_K = self.kernel.largest(self.X)
        if not self.max_K < 1e150:  # W multiplies such values together
            raise ValueError(
                "the kernel overflows on these points: standardize them, or lower gamma or degree"
            )
        if not self.hard_margin and self.C > 1e60:
            raise ValueError(f"C = {self.C:g} would overflow: for a hard margin use C = inf")

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def hard_margin(self) -> bool:
        return self.C == math.inf

    def __repr__(self) -> str:
        return f"Problem({self.n} points, {self.X.shape[1]} features, C={self.C:g}, kernel={self.kernel})"


def _points(values: ArrayLike) -> Floats:
    X = floats("X", values)
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(f"X must have a row for each point and a column for each feature, not {X.shape}")
    check_size(*X.shape)
    return X


def _labels(values: ArrayLike, n: int) -> Floats:
    y = floats("y", values)
    if y.shape not in ((n,), (n, 1), (1, n)):
        raise ValueError(f"y must have one label for each of the {n} points, but its shape is {y.shape}")
    y = y.reshape(n)
    if (strays := y[np.abs(y) != 1]).size:
        raise ValueError(f"the labels in y must be -1 or +1, but one is {strays[0]:g}")
    if (y == y[0]).all():
        raise ValueError(f"every label in y is {y[0]:+g}: an SVM needs points of both classes")
    return y

"""The kernels K(x, z), with scikit-learn's parameter names, and a bounded cache of their rows."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from smo_core.arguments import Floats, Rows, finite, positive, whole

# Writes one row, or a slice of rows, of a kernel matrix into the array it is given.
RowWriter: TypeAlias = Callable[[int | slice, Floats], Floats]

MAX_DEGREE = 50
BLOCK = 1 << 16  # kernel values held at once while summing over support vectors
CACHE_BYTES = 128 << 20


def squared_norms(X: Floats) -> Floats:
    norms: Floats = np.einsum("ij,ij->i", X, X)
    return norms


class Kernel(ABC):
    @abstractmethod
    def rows(self, A: Floats, B: Floats) -> RowWriter:
        """Prepare to compute rows of the matrix K(A_i, B_j)."""

    @abstractmethod
    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) for each point."""

    @abstractmethod
    def largest(self, X: Floats) -> float:
        """A bound on |K| over all pairs, which a positive semidefinite kernel attains."""

    @property
    def semidefinite(self) -> bool:
        """Whether W is concave on any data, so that a stationary point is the optimum."""
        return True

    def __call__(self, A: Floats, B: Floats) -> Floats:
        return self.rows(A, B)(slice(None), np.empty((len(A), len(B))))

    def weighted_sum(self, X: Floats, weights: Floats, Z: Floats) -> Floats:
        """Σ_j weights_j K(X_j, z) for each z in Z."""
        write, total = self.rows(Z, X), np.empty(len(Z))
        block = np.empty((max(1, BLOCK // len(X)), len(X)))
        for first in range(0, len(Z), len(block)):
            part = slice(first, first + len(block))
            total[part] = write(part, block[: len(total[part])]) @ weights
        return total

    def weighted_grid(self, X: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The same sum over a grid in the plane, with a row for each of `ys`."""
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return self.weighted_sum(X, weights, grid).reshape(len(ys), len(xs))


class DotKernel(Kernel):
    """A kernel that depends on x·z alone."""

    @abstractmethod
    def of_dots(self, dots: Floats) -> Floats:
        """Turn dot products into kernel values, in place."""

    def rows(self, A: Floats, B: Floats) -> RowWriter:
        columns = np.ascontiguousarray(B.T)
        return lambda index, out: self.of_dots(np.dot(A[index], columns, out))

    def diagonal(self, X: Floats) -> Floats:
        return self.of_dots(squared_norms(X))

    def largest(self, X: Floats) -> float:
        with np.errstate(over="ignore", invalid="ignore"):
            reach = squared_norms(X).max()
            extremes = self.of_dots(np.array([-reach, reach]))
        return float(np.abs(extremes).max() if np.isfinite(reach) else reach)


@dataclass(frozen=True)
class Linear(DotKernel):
    """K(x, z) = x·z"""

    def of_dots(self, dots: Floats) -> Floats:
        return dots

    def weighted_sum(self, X: Floats, weights: Floats, Z: Floats) -> Floats:
        return Z @ (weights @ X)


@dataclass(frozen=True, kw_only=True)
class Polynomial(DotKernel):
    """K(x, z) = (gamma x·z + coef0)^degree"""

    degree: int = 3
    gamma: float = 1.0
    coef0: float = 0.0

    def __post_init__(self) -> None:
        whole("degree", self.degree, 1, MAX_DEGREE)
        positive("gamma", self.gamma)
        finite("coef0", self.coef0)

    @property
    def semidefinite(self) -> bool:
        return self.coef0 >= 0 or self.degree == 1

    def of_dots(self, dots: Floats) -> Floats:
        base = self.gamma * dots + self.coef0
        dots[:] = base
        for _ in range(self.degree - 1):  # many times faster than np.power
            dots *= base
        return dots


@dataclass(frozen=True, kw_only=True)
class Sigmoid(DotKernel):
    """K(x, z) = tanh(gamma x·z + coef0)"""

    gamma: float = 1.0
    coef0: float = 0.0

    def __post_init__(self) -> None:
        positive("gamma", self.gamma)
        finite("coef0", self.coef0)

    @property
    def semidefinite(self) -> bool:
        return False

    def of_dots(self, dots: Floats) -> Floats:
        return np.tanh(self.gamma * dots + self.coef0, out=dots)


@dataclass(frozen=True, kw_only=True)
class RBF(Kernel):
    """K(x, z) = exp(−gamma ‖x − z‖²)"""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        positive("gamma", self.gamma)

    def rows(self, A: Floats, B: Floats) -> RowWriter:
        # ‖a − b‖² = ‖a‖² − 2 a·b + ‖b‖² makes a row one product, but it loses digits in proportion to
        # gamma·‖a‖². Centring keeps that small; where it is still large, subtract first.
        centre = B.mean(axis=0)
        a, b = A - centre, B - centre
        a2, b2 = self.gamma * squared_norms(a), self.gamma * squared_norms(b)
        if b2.max() > 1e3:
            return self._rows_by_differences(A, B)
        left = np.column_stack([2 * self.gamma * a, -a2, np.ones(len(A))])
        right = np.ascontiguousarray(np.vstack([b.T, np.ones(len(B)), -b2]))
        return lambda index, out: np.exp(np.dot(left[index], right, out), out)

    def _rows_by_differences(self, A: Floats, B: Floats) -> RowWriter:
        columns = np.ascontiguousarray(B.T)

        def write(index: int | slice, out: Floats) -> Floats:
            squares = sum((A[index, k, None] - column) ** 2 for k, column in enumerate(columns))
            np.exp(-self.gamma * squares, out=out)
            return out

        return write

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def largest(self, X: Floats) -> float:
        with np.errstate(over="ignore"):
            return 1.0 if np.isfinite(4 * max(1, self.gamma) * squared_norms(X).max()) else np.inf

    def weighted_grid(self, X: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        # exp(−γ dx² − γ dy²) factors by axis, so the whole grid is one matrix product.
        across, up = self(X[:, :1], xs[:, None]), self(X[:, 1:], ys[:, None])
        return (up.T * weights) @ across


class KernelCache:
    """The most recently used rows of the n × n kernel matrix, at most `capacity` of them."""

    def __init__(self, kernel: Kernel, X: Floats) -> None:
        n, features = X.shape
        worth_keeping = max(128, 40 * features)  # the more features, the dearer a row is to compute again
        self.capacity = min(n, worth_keeping, CACHE_BYTES // (8 * n))
        self.diagonal = kernel.diagonal(X)
        self._constant_diagonal = bool((self.diagonal == self.diagonal[0]).all())
        self._X = X
        self._write = kernel.rows(X, X)
        self._rows: OrderedDict[int, Floats] = OrderedDict()
        self._dropped: set[int] = set()

    def row(self, i: int) -> Floats:
        """K(x_i, ·). It stays valid while one more row is fetched."""
        rows = self._rows
        if i in rows:
            rows.move_to_end(i)
        else:
            rows[i] = self._write(i, self._space_for(i))
        return rows[i]

    def _space_for(self, i: int) -> Floats:
        """Fresh memory costs more to touch than a row does to compute, and many rows are wanted only once.
        So the cache grows only for a row that it has dropped before.
        """
        held = len(self._rows)
        if held < 2 or (held < self.capacity and i in self._dropped):
            return np.empty(len(self._X))
        oldest, space = self._rows.popitem(last=False)
        self._dropped.add(oldest)
        return space

    def pair(self, i1: int, i2: int) -> tuple[float, float, float]:
        """K11, K12 and K22. For duplicate points they are equal to the last bit, so that η is 0."""
        K11, K12, K22 = self.diagonal.item(i1), self.row(i2).item(i1), self.diagonal.item(i2)
        if abs(K12 - K11) <= 1e-9 * abs(K11) and np.array_equal(self._X[i1], self._X[i2]):
            return K11, K11, K11
        return K11, K12, K22

    def pairs(self, i1: int, others: Rows) -> tuple[float, Floats, Floats | float]:
        """The same for many partners at once, though with duplicates equal only to within rounding."""
        K11 = self.diagonal.item(i1)
        return K11, self.row(i1).take(others), K11 if self._constant_diagonal else self.diagonal.take(others)

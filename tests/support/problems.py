"""Problems for tests: awkward seeded ones for Hypothesis, and a plain one."""

import math

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from smo_core import RBF, Linear, Polynomial, Problem, Sigmoid
from smo_core.algorithms import ALGORITHMS

STOP_SHORT = {"mlia", "simplified"}
each_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
EXACT = [algorithm for algorithm in ALGORITHMS if algorithm not in STOP_SHORT]
each_exact_algorithm = pytest.mark.parametrize("algorithm", EXACT)

LAYOUTS = ["cloud", "separated", "duplicates", "near-duplicates", "collinear", "lattice", "off-centre"]
SEMIDEFINITE = ["linear", "poly", "rbf"]
KERNELS = [*SEMIDEFINITE, "sigmoid"]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def overlapping(n=30, C=1.0, kernel=None, *, scale=1.0, seed=0):
    y = np.resize([1.0, -1.0], n)
    X = np.random.default_rng(seed).standard_normal((n, 2)) + 0.5 * y[:, None]
    return Problem(scale * X, y, C, kernel)


def points(layout, n, features, random):
    y = random.permutation([-1.0, 1.0, *random.choice([-1.0, 1.0], n - 2)])
    X = random.standard_normal((n, features))
    match layout:
        case "separated":
            X[:, 0] = y * (0.2 + np.abs(X[:, 0]))
        case "duplicates":
            X = X[random.integers(0, (n + 1) // 2, n)]
        case "near-duplicates":
            X = X[random.integers(0, (n + 1) // 2, n)] + 10.0 ** random.integers(-15, -5) * X
        case "collinear":
            X = np.outer(random.standard_normal(n), X[0]) + X[1]
        case "lattice":
            X = X.round()
        case "off-centre":
            X += 10
    return X, y


def some_kernel(name, scale, random):
    """Half the time gamma suits the scale of the points, and half the time it ignores it."""
    gamma = 10 ** random.uniform(-1, 0.5) / random.choice([1, scale**2])
    match name:
        case "linear":
            return Linear()
        case "poly":
            return Polynomial(degree=random.integers(1, 5), gamma=gamma, coef0=random.choice([0.0, 1.0]))
        case "rbf":
            return RBF(gamma=gamma)
        case "sigmoid":
            return Sigmoid(gamma=gamma, coef0=random.uniform(-1, 1))


def awkward(kernel, layout, n, features, scale, C, seed):
    random = np.random.default_rng(seed)
    X, y = points(layout, n, features, random)
    return Problem(scale * X, y, C, some_kernel(kernel, scale, random))


def powers_of_ten(least, most):
    return st.integers(2 * least, 2 * most).map(lambda halves: 10 ** (halves / 2))


def problems(kernel, C=None):
    return st.builds(
        awkward,
        kernel=st.just(kernel),
        layout=st.sampled_from(LAYOUTS),
        n=st.integers(2, 20),
        features=st.integers(1, 4),
        scale=powers_of_ten(-4, 4),
        C=powers_of_ten(-3, 3) if C is None else st.just(C),
        seed=st.integers(0, 2**32),
    )


def numbered(seed):
    """A problem from the same range as `problems`, semidefinite and within reach, without Hypothesis."""
    random = np.random.default_rng([seed, 1])
    kernel, layout = SEMIDEFINITE[seed % len(SEMIDEFINITE)], LAYOUTS[seed % len(LAYOUTS)]
    n, features = random.integers(2, 21), random.integers(1, 5)
    scale, C = 10 ** random.uniform(-4, 4), 10 ** random.uniform(-3, 3)
    return within_reach(awkward(kernel, layout, n, features, scale, C, seed))


def hard_margin_problems(kernel):
    return problems(kernel, math.inf)


def within_reach(problem):
    """The problem, with C lowered if need be so that C·max|K| is at most 1,000."""
    if problem.C * problem.max_K <= 1e3:
        return problem
    return Problem(problem.X, problem.y, 1e3 / problem.max_K, problem.kernel)

"""Bad arguments raise a ValueError that names the cause, at the call and not at the first step."""

import math

import numpy as np
import pytest

from smo_core import RBF, Polynomial, Problem, Sigmoid, Trace, events, solve, steps
from smo_core.problem import check_size

GOOD = {"X": [(0, 0), (1, 1)], "y": [-1, 1]}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"X": [0, 1]}, "X must have a row for each point"),
        ({"X": [[], []]}, "X must have a row for each point"),
        ({"X": [(0, 0), (1,)]}, "X must be a rectangular array"),
        ({"X": [("a", 0), (1, 1)]}, "X must be a rectangular array"),
        ({"X": [(1j, 0), (1, 1)]}, "complex"),
        ({"X": [(0, 0), (1, math.nan)]}, "X holds NaN or infinity, first in row 1"),
        ({"X": [(math.inf, 0), (1, 1)]}, "X holds NaN or infinity, first in row 0"),
        ({"X": np.zeros((50_001, 1))}, "limit of 50,000 points"),
        ({"X": np.zeros((2, 1001))}, "limit of 1,000 features"),
        ({"y": [1, -1, 1]}, "one label for each of the 2 points"),
        ({"y": [0, 1]}, r"-1 or \+1, but one is 0"),
        ({"y": [1, 1]}, "both classes"),
        ({"y": [1, math.nan]}, "y holds NaN"),
        *[({"C": C}, "C must be") for C in (0, -1, math.nan, -math.inf, "1", None, True, 10**400)],
        ({"C": 1e100}, "use C = inf"),
        ({"kernel": "rbf"}, "kernel must be"),
        ({"kernel": RBF}, "kernel must be"),
        ({"C": math.inf, "kernel": Sigmoid()}, "sigmoid"),
        ({"X": [(0, 0), (1e200, 1)]}, "overflows"),
        ({"X": [(0, 0), (1e200, 1)], "kernel": RBF()}, "overflows"),
        ({"X": [(0, 0), (1e200, 1)], "kernel": Sigmoid()}, "overflows"),
        ({"X": [(0, 0), (1e4, 1)], "kernel": Polynomial(degree=50)}, "overflows"),
    ],
)
def test_a_bad_problem(bad, cause):
    with pytest.raises(ValueError, match=cause):
        Problem(**GOOD | bad)


def test_the_limit_on_values():
    check_size(20_000, 1000)
    with pytest.raises(ValueError, match="limit of 20,000,000 values"):
        check_size(20_001, 1000)


@pytest.mark.parametrize(
    ("kernel", "name", "value"),
    [
        *[(kernel, "gamma", value) for kernel in (RBF, Polynomial, Sigmoid) for value in (0, "scale")],
        *[(Polynomial, "degree", value) for value in (0, 2.5, 51, True)],
        *[(kernel, "coef0", math.inf) for kernel in (Polynomial, Sigmoid)],
    ],
)
def test_a_bad_kernel_parameter(kernel, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        kernel(**{name: value})


@pytest.mark.parametrize("call", [events, steps, solve, Trace])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("problem", GOOD),
        *[("algorithm", value) for value in ("newton", None)],
        *[("tol", value) for value in (0, 1, math.nan)],
        *[(name, value) for name in ("seed", "max_steps") for value in (-1, 1.5)],
    ],
)
def test_a_bad_option(call, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        call(**{"problem": Problem(**GOOD)} | {name: value})


@pytest.mark.parametrize(
    ("X", "cause"), [([0, 1], "2 columns"), ([(0, 1, 2)], "2 columns"), ([(0, math.nan)], "NaN")]
)
def test_bad_points_to_predict(X, cause):
    with pytest.raises(ValueError, match=cause):
        solve(Problem(**GOOD)).predict(X)


@pytest.mark.parametrize("C", [np.float32("inf"), np.float64("inf")])
def test_numpy_numbers_and_a_column_of_labels_are_welcome(C):
    problem = Problem(np.int8([(0, 0), (100, 100)]), [[-1], [1]], C)
    assert problem.hard_margin and solve(problem, seed=np.int64(1)).w == pytest.approx([0.01, 0.01])

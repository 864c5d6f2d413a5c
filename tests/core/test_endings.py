"""Each ending and each cause, and the closing correction of b."""

import math
from itertools import permutations

import numpy as np
import pytest

from smo_core import RBF, Problem, Trace, solve, steps
from smo_core.algorithms import ALGORITHMS
from smo_core.take_step import take_step
from tests.support.oracle import check_run
from tests.support.problems import each_algorithm, each_exact_algorithm, overlapping


def ending(problem, **options):
    _, end = check_run(problem, **options)
    return end.ending, end.cause


@each_exact_algorithm
def test_optimal_has_no_cause(algorithm):
    assert ending(overlapping(), algorithm=algorithm) == ("optimal", None)


@each_algorithm
@pytest.mark.parametrize("max_steps", [0, 3])
def test_a_low_cap_is_its_own_cause(algorithm, max_steps):
    assert ending(overlapping(), algorithm=algorithm, max_steps=max_steps) == ("capped", "step-limit")


@each_exact_algorithm
def test_a_cap_that_just_suffices_ends_optimal(algorithm):
    needed = solve(overlapping(), algorithm=algorithm).steps
    assert ending(overlapping(), algorithm=algorithm, max_steps=needed) == ("optimal", None)


@each_exact_algorithm
@pytest.mark.parametrize(
    ("cause", "problem"),
    [
        ("large-C", overlapping(C=1e5)),
        ("scale", overlapping(scale=1e3)),
        ("not-separable", overlapping(C=math.inf)),
    ],
)
def test_a_capped_run_names_what_made_it_slow(algorithm, cause, problem):
    assert ending(problem, algorithm=algorithm, max_steps=400) == ("capped", cause)


@each_exact_algorithm
def test_a_hard_margin_on_overlapping_classes_ends_promptly(algorithm):
    _, end = check_run(overlapping(C=math.inf), algorithm=algorithm)
    assert (end.ending, end.cause) == ("stalled", "not-separable") and end.steps < 5000


@each_exact_algorithm
@pytest.mark.parametrize("kernel", [None, RBF()])
@pytest.mark.parametrize("place", [0.1, 1e3])
def test_a_hard_margin_on_one_point_with_both_labels_is_not_separable(algorithm, kernel, place):
    problem = Problem([[place], [place]], [1, -1], math.inf, kernel)
    assert ending(problem, algorithm=algorithm) == ("stalled", "not-separable")


@each_exact_algorithm
def test_a_hard_margin_on_a_narrow_gap_is_not_given_up(algorithm):
    X = [(-3, 0.01), (3, 0.01), (1, 2), (-2, -0.01), (2, -0.01), (0, -2)]
    # The maximal violating pair zigzags here, and needs more steps than the default cap allows.
    result = solve(Problem(X, [1, 1, 1, -1, -1, -1], math.inf), algorithm=algorithm, max_steps=400_000)
    assert result.ending == "optimal" and result.w == pytest.approx([0, 100], abs=0.2)


@each_exact_algorithm
@pytest.mark.parametrize("C", [1.0, math.inf])
def test_points_far_from_the_origin_stall_on_precision(algorithm, C):
    problem = Problem(1e8 + np.array([(0, 0), (0, 1), (1, 0), (1, 1)]), [-1, -1, 1, 1], C)
    assert ending(problem, algorithm=algorithm) == ("stalled", "precision")


def test_an_algorithm_that_merely_stops_has_stalled(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "one-step", lambda state, random: take_step(state, 0, 1, "full-scan"))
    assert ending(overlapping(), algorithm="one-step") == ("stalled", "no-progress")


def test_b_is_corrected_just_where_the_midpoint_misses_its_interval():
    corrected = []
    for rows in map(np.array, permutations([(-1, -1), (1, 1), (1.5, 1)])):
        problem = Problem(rows[:, :1], rows[:, 1], C=0.25)
        result, trace, last = solve(problem), Trace(problem), list(steps(problem))[-1]
        assert result.ending == "optimal" and result.violators.size == 0
        assert result.end.b_old == last.b == trace[-1].b
        assert result.b == result.end.b == trace.final.b == (last.b if 0.25 <= last.b <= 0.5 else 0.375)
        corrected.append(result.b != last.b)
    assert any(corrected) and not all(corrected)

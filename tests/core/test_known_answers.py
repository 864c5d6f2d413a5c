"""Answers from textbooks, papers and other solvers."""

import json
import math

import numpy as np
import pytest
from click.testing import CliRunner
from pytest import approx
from sklearn.datasets import load_svmlight_file

from smo_core import RBF, Linear, Polynomial, Problem, State, events, solve
from smo_core.take_step import propose
from smo_stepper.cli import main
from tests.support.problems import each_exact_algorithm
from tests.support.shared import SHARED_DATA, shared_file

INDEX = SHARED_DATA / "expected.json"
REAL_FILES = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.is_file() else [{"file": INDEX.name}]


def optimum(problem, algorithm, tol=1e-6):
    result = solve(problem, algorithm=algorithm, tol=tol)
    assert result.ending == "optimal"
    return result


def mlia_test_set():
    rows = np.loadtxt(shared_file("mlia_testSet.txt"))
    return Problem(rows[:, :2], rows[:, 2], C=0.6)


def sparse(name, C, kernel):
    X, y = load_svmlight_file(shared_file(name))
    return Problem(X.toarray(), np.where(y > 0, 1, -1), C, kernel)


@each_exact_algorithm
@pytest.mark.parametrize("C", [1e3, math.inf])
def test_li_hang_example_7_2(algorithm, C):
    result = optimum(Problem([(3, 3), (4, 3), (1, 1)], [1, 1, -1], C), algorithm)
    assert [*result.alphas, *result.w, result.b] == approx([0.25, 0, 0.25, 0.5, 0.5, -2], abs=1e-4)


@each_exact_algorithm
@pytest.mark.parametrize("C", [2.5, 100, math.inf])
def test_li_hang_exercise_7_2(algorithm, C):
    result = optimum(Problem([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, -1, -1], C), algorithm)
    assert [*result.alphas, *result.w, result.b] == approx([0.5, 0, 2, 0, 2.5, -1, 2, -2], abs=1e-4)


@each_exact_algorithm
@pytest.mark.parametrize("C", [1 / 8, 1, math.inf])
def test_xor(algorithm, C):
    X, kernel = [(-1, -1), (-1, 1), (1, -1), (1, 1)], Polynomial(degree=2, coef0=1)
    result = optimum(Problem(X, [-1, 1, 1, -1], C, kernel), algorithm)
    assert [*result.alphas, result.b] == approx([1 / 8] * 4 + [0], abs=1e-4)


@each_exact_algorithm
@pytest.mark.parametrize("seed", range(4))
def test_three_points_on_a_line_with_none_free(algorithm, seed):
    result = solve(Problem([[-1], [1], [1.5]], [-1, 1, 1], C=0.25), algorithm=algorithm, seed=seed)
    assert result.alphas.tolist() == [0.25, 0.25, 0] and 0.25 <= result.b <= 0.5


@each_exact_algorithm
def test_one_point_with_both_labels(algorithm):
    assert optimum(Problem([(4.8, 1.8), (4.8, 1.8)], [1, -1], C=7), algorithm).alphas.tolist() == [7, 7]


@each_exact_algorithm
def test_machine_learning_in_action(algorithm):
    result = optimum(mlia_test_set(), algorithm)
    assert result.support.tolist() == [17, 29, 55]
    assert result.alphas[result.support] == approx([0.127390, 0.241359, 0.368749], abs=1e-5)
    assert [*result.w, result.b] == approx([0.814396, -0.272499, -3.83785], abs=1e-4)


@each_exact_algorithm
def test_machine_learning_in_action_at_the_default_tolerance(algorithm):
    result = solve(mlia_test_set(), algorithm=algorithm)
    assert result.w == approx([0.8144, -0.2725], abs=0.002) and result.b == approx(-3.838, abs=0.005)


def test_the_books_algorithm_stalls_at_the_answer_that_its_readers_report():
    problem, reproduced = mlia_test_set(), 0
    for seed in range(20):
        _, first, *_ = events(problem, algorithm="mlia", seed=seed)
        if problem.y[first.i2] == problem.y[0]:
            result = solve(problem, algorithm="mlia", seed=seed)
            assert [*result.w, result.b] == approx([0.65307162, -0.17196128, -2.89901748], abs=1e-8)
            assert (result.ending, result.cause) == ("stalled", "no-fallback")
            assert result.violators.size and result.dual < 0.9 * 0.368749
            reproduced += 1
    assert reproduced >= 5


def test_a_readers_first_step_on_machine_learning_in_action():
    step = propose(State(mlia_test_set(), tol=1e-3), 0, 77, "full-scan")
    assert (step.eta, step.b) == approx((23.730183, -2.3842744), abs=1e-6)
    assert (step.alpha1, step.alpha2) == approx((0.08428085, 0.08428085), abs=1e-8)


@each_exact_algorithm
def test_heart_scale(algorithm):
    result = optimum(sparse("heart_scale", 1.0, RBF(gamma=1 / 13)), algorithm, tol=1e-3)
    assert result.dual == approx(100.8773, abs=1e-3)
    assert (len(result.support), (result.alphas == 1).sum()) == (132, 107)


@each_exact_algorithm
@pytest.mark.parametrize(
    ("C", "kernel", "free", "at_C"), [(0.05, Linear(), 42, 633), (1.0, RBF(gamma=0.05), 106, 585)]
)
def test_adult_as_in_platts_tables(algorithm, C, kernel, free, at_C):
    result = optimum(sparse("a1a", C, kernel), algorithm, tol=1e-3)
    assert (result.state.free.sum(), (result.alphas == C).sum()) == approx((free, at_C), abs=5)


@each_exact_algorithm
@pytest.mark.parametrize("entry", REAL_FILES, ids=lambda entry: entry["file"])
def test_a_real_file_ends_at_the_objective_of_scikit_learn(entry, algorithm):
    # The index gives each file's settings as command-line options.
    source = str(shared_file(entry["file"]))
    run = CliRunner().invoke(main, ["solve", source, "--json", "--algorithm", algorithm, *entry["options"]])
    answer = json.loads(run.stdout)
    assert (answer["ending"], answer["dual"]) == ("optimal", approx(entry["dual"], rel=1e-3))

"""`events`, `steps` and `solve`, and what can be read off their result."""

import math
from itertools import islice

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from smo_core import RBF, Linear, Polynomial, Problem, Step, events, measures, solve, steps
from smo_core.algorithms import ALGORITHMS
from tests.support.oracle import check_run
from tests.support.problems import each_algorithm, each_exact_algorithm, overlapping


@each_algorithm
def test_steps_are_computed_only_as_they_are_asked_for(algorithm, monkeypatch):
    states, choose = [], ALGORITHMS[algorithm]

    def watched(state, random):
        states.append(state)
        return choose(state, random)

    monkeypatch.setitem(ALGORITHMS, algorithm, watched)
    run = steps(overlapping(200), algorithm=algorithm)
    assert states[0].steps == 0
    assert [step.step for step in islice(run, 3)] == [1, 2, 3] and states[0].steps <= 3
    assert next(run).step == 4


@each_algorithm
def test_the_same_seed_gives_the_same_run_even_side_by_side(algorithm):
    problem = overlapping()
    for one, other in zip(*(events(problem, algorithm=algorithm, seed=5) for _ in range(2)), strict=True):
        assert repr(one) == repr(other)


def test_another_seed_gives_platt_another_run():
    assert len({repr(list(steps(overlapping(), seed=seed))) for seed in range(5)}) > 2


@each_algorithm
def test_steps_events_and_solve_are_one_run(algorithm):
    problem, options = overlapping(), {"algorithm": algorithm, "seed": 3, "tol": 0.01}
    run, result = list(events(problem, **options)), solve(problem, **options)
    taken = [event for event in run if isinstance(event, Step)]
    assert repr(list(steps(problem, **options))) == repr(taken)
    assert (result.end, result.steps, result.dual) == (run[-1], len(taken), taken[-1].dual)


@each_exact_algorithm
@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        (Linear(), {"kernel": "linear"}),
        (RBF(gamma=0.5), {"gamma": 0.5}),
        (Polynomial(degree=2, coef0=1), {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
    ],
)
def test_the_result_predicts_as_scikit_learn_does(algorithm, kernel, settings):
    problem, Z = overlapping(kernel=kernel), overlapping(50, seed=1).X
    result, svc = solve(problem, algorithm=algorithm, tol=1e-6), SVC(tol=1e-6, **settings)
    svc.fit(problem.X, problem.y)
    assert result.decision_function(Z) == approx(svc.decision_function(Z), abs=1e-3)
    assert result.predict(Z).tolist() == svc.predict(Z).tolist()
    assert result.support.tolist() == sorted(svc.support_)
    assert result.primal == approx(result.dual, rel=1e-4)
    assert result.w == approx(svc.coef_[0], abs=1e-3) if kernel == Linear() else result.w is None


def test_the_measures_of_an_unfinished_run():
    problem = overlapping(C=2.0)
    result, (oracle, _) = solve(problem, max_steps=25), check_run(problem, max_steps=25)
    w = (oracle.alphas * problem.y) @ problem.X
    margins = problem.y * (problem.X @ w + oracle.b)
    wrong = ((margins < 0.999) & (oracle.alphas < 2)) | ((margins > 1.001) & (oracle.alphas > 0))
    assert wrong.any() and result.violators.tolist() == np.flatnonzero(wrong).tolist()
    assert result.primal == approx(w @ w / 2 + 2 * np.maximum(0, 1 - margins).sum())
    assert measures.margins(result.state) == approx(margins)
    assert measures.margin_width(result.state) == approx(2 / np.linalg.norm(w))


def test_before_any_step_f_is_zero_and_the_margin_is_endless():
    result = solve(overlapping(C=math.inf), max_steps=0)
    assert result.decision_function([(1, 2)]) == 0 and result.predict([(1, 2)]) == 1
    assert measures.margin_width(result.state) == result.primal == math.inf


def test_the_hard_margin_primal_stays_above_the_optimum_and_ends_there():
    problem = Problem([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, -1, -1], math.inf)
    primals = [solve(problem, max_steps=k).primal for k in range(solve(problem).steps + 1)]
    assert min(primals) >= 2.5 - 1e-9 and primals[-1] == approx(2.5, rel=0.01)


def test_a_problem_keeps_its_own_points():
    X = np.array([[0.0], [1.0]])
    problem = Problem(X, [-1, 1])
    X[0] = 5
    assert problem.X[0] == 0 and not problem.X.flags.writeable

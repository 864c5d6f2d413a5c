"""How a run ended, judged from its state and never from the fact that a loop stopped."""

import numpy as np

from smo_core import measures
from smo_core.kernels import RBF, Polynomial
from smo_core.problem import Problem
from smo_core.records import Cause, End, Ending, Refusal
from smo_core.state import State

EASY = 1e3  # up to this C·max|K|, SMO reaches the optimum in a modest number of steps


def judge(state: State, ending: Ending, cause: Cause) -> End:
    """The End for a run that stopped here. `ending` and `cause` stand only if α is not optimal."""
    b_up, b_low = measures.b_up_and_low(state)
    end = End(ending, cause, state.steps, state.b, state.b, b_up, b_low)
    if measures.rounding(state) > state.tol:
        return end._replace(ending="stalled", cause="precision")
    if not measures.violators(state).any():
        return end._replace(ending="optimal", cause=None)
    if b_low - b_up <= 2 * state.tol:
        # α is optimal and only b is off: with no free point, Platt's midpoint can miss the valid interval.
        return end._replace(ending="optimal", cause=None, b=-(b_up + b_low) / 2)
    return end


def hopeless(state: State) -> Cause | None:
    """Why going on would be of no use, if that is so."""
    if measures.rounding(state) > state.tol:
        return "precision"
    return "not-separable" if _runs_away(state, 500) else None


def why_unbounded(problem: Problem, refusal: Refusal) -> Cause:
    """The kernel cannot tell two points of opposite classes apart: they coincide, or rounding hides it."""
    apart = not np.array_equal(problem.X[refusal.i1], problem.X[refusal.i2])
    return "precision" if apart and poorly_scaled(problem) else "not-separable"


def why_capped(state: State) -> Cause:
    problem = state.problem
    if state.steps < 10 * problem.n or problem.C * problem.max_K <= EASY:
        return "step-limit"
    if poorly_scaled(problem):
        return "scale"
    if isinstance(problem.kernel, Polynomial) and problem.max_K > max(problem.C, EASY):
        return "large-kernel"
    return "not-separable" if _runs_away(state, 10) else "large-C"


def poorly_scaled(problem: Problem) -> bool:
    """Whether standardizing the features would shrink the kernel's values a great deal."""
    return not isinstance(problem.kernel, RBF) and float(np.square(problem.X).mean()) > 100


def _runs_away(state: State, ratio: float) -> bool:
    """At a hard-margin optimum Σα = ‖w‖². Where the classes overlap, Σα grows for ever and ‖w‖ does not."""
    return state.problem.hard_margin and float(state.alphas.sum()) > ratio * measures.w_squared(state)

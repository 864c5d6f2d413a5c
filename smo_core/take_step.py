"""Platt's takeStep: the exact optimum of W over two multipliers, with all others held still.

`propose` works the step out and changes nothing; `apply` writes it into the state. Equation numbers
are those of Platt 1998. His output is Σ − b, so b has the opposite sign there.
"""

import math
from collections.abc import Generator
from typing import NamedTuple, TypeVar

from smo_core.arguments import Floats
from smo_core.records import BRule, Landing, Refusal, Step, Why
from smo_core.state import State

SNAP = 1e-12
Value = TypeVar("Value", float, Floats)  # for one partner, or for all at once


class Rules(NamedTuple):
    """The further attempts that textbook versions refuse."""

    needs_peak: bool = False  # they skip η ≤ 0
    least_move: float = 0.0  # of α2


PLATT = Rules()


def take_step(
    state: State, i1: int, i2: int, why: Why, rules: Rules = PLATT
) -> Generator[Step | Refusal, None, bool]:
    """Announce the outcome and then carry it out. Returns whether there was a step."""
    outcome = propose(state, i1, i2, why, rules)
    yield outcome
    if isinstance(outcome, Refusal):
        return False
    apply(state, outcome)
    return True


def propose(state: State, i1: int, i2: int, why: Why, rules: Rules = PLATT) -> Step | Refusal:
    if i1 == i2:
        return Refusal(i1, i2, "same-point", why)
    C = state.problem.C
    y1, y2 = state.labels[i1], state.labels[i2]
    alpha1, alpha2 = state.alphas.item(i1), state.alphas.item(i2)

    L, H = bounds(y1, y2, alpha1, alpha2, C)
    if L >= H:
        return Refusal(i1, i2, "no-room", why)

    E1, E2 = state.error(i1), state.error(i2)
    K11, K12, K22 = state.K.pair(i1, i2)
    eta = curvature(K11, K12, K22)
    rise = slope(y2, E1, E2)
    if eta > 0:
        unclipped = peak(alpha2, rise, eta)
        a2 = clip(unclipped, L, H)
    elif rules.needs_peak:
        return Refusal(i1, i2, "no-peak", why)
    else:
        unclipped = math.nan
        a2 = better_end(alpha2, rise, eta, L, H)
        if a2 == alpha2:
            return Refusal(i1, i2, "no-gain", why)
    if a2 > 1e150:  # only a hard margin leaves α2 this much room
        return Refusal(i1, i2, "unbounded", why)
    if abs(a2 - alpha2) < rules.least_move:
        return Refusal(i1, i2, "too-short", why)
    landing: Landing = "inside" if a2 == unclipped else "L" if a2 == L else "H"

    a1 = counterpart(y1, y2, alpha1, alpha2, a2)
    residue = SNAP * (alpha1 + alpha2 + a2)
    a1, a2 = snap(a1, C, residue), snap(a2, C, residue)
    if a1 == alpha1 and a2 == alpha2:
        return Refusal(i1, i2, "too-small", why)

    push1, push2 = y1 * (a1 - alpha1), y2 * (a2 - alpha2)
    b1 = threshold(state.b, E1, push1 * K11, push2 * K12)
    b2 = threshold(state.b, E2, push1 * K12, push2 * K22)
    b, b_rule = choose_b(a1, a2, b1, b2, C)
    gained = gain(rise, eta, a2 - alpha2)
    return Step(
        state.steps + 1, i1, i2, y1, y2, E1, E2, L, H, eta, alpha1, alpha2, unclipped, a1, a2,
        b1, b2, b, state.dual + gained, state.b, K11, K12, K22, gained, landing, b_rule, why,
    )  # fmt: skip


def apply(state: State, step: Step) -> None:
    """The pair's errors go through the same update as all others; setting them to 0 would hide drift."""
    for i, y, alpha in (step.i1, step.y1, step.alpha1), (step.i2, step.y2, step.alpha2):
        state.F += y * (alpha - state.alphas.item(i)) * state.K.row(i)
        state.alphas[i] = alpha
        state.free[i] = is_free(alpha, state.problem.C)
    state.b, state.dual, state.steps = step.b, step.dual, step.step
    if step.alpha1 + step.alpha2 > state.peak_sum:
        state.peak_sum = step.alpha1 + step.alpha2


def bounds(y1: int, y2: int, alpha1: float, alpha2: float, C: float) -> tuple[float, float]:
    """L and H: how far α2 can go while Σαy stays 0 and both stay in [0, C]. (13), (14)"""
    if y1 != y2:
        return max(0.0, alpha2 - alpha1), min(C, C + alpha2 - alpha1)
    return max(0.0, alpha1 + alpha2 - C), min(C, alpha1 + alpha2)


def curvature(K11: float, K12: Value, K22: Value | float) -> Value:
    """η: how sharply W bends down along the line. (15)"""
    return K11 + K22 - 2 * K12


def slope(y2: int, E1: float, E2: float) -> float:
    """How fast W rises as α2 starts to grow."""
    return y2 * (E1 - E2)


def gain(rise: float, eta: float, delta2: float) -> float:
    """The change in W when α2 moves by delta2, for either sign of η."""
    return delta2 * (rise - eta * delta2 / 2)


def peak(alpha2: float, rise: float, eta: float) -> float:
    """The α2 at the top of the parabola, for η > 0. (16)"""
    return alpha2 + rise / eta


def clip(alpha2: float, L: float, H: float) -> float:
    """(17)"""
    return L if alpha2 < L else H if alpha2 > H else alpha2


def better_end(alpha2: float, rise: float, eta: float, L: float, H: float) -> float:
    """For η ≤ 0 the best point is an end of the segment. α2 stays where it is if neither end gains."""
    at_L = gain(rise, eta, L - alpha2)
    if H < math.inf:
        at_H = gain(rise, eta, H - alpha2)
    else:
        at_H = math.inf if eta < 0 or rise > 0 else 0.0
    if max(at_L, at_H) <= 0:
        return alpha2
    return L if at_L > at_H else H


def counterpart(y1: int, y2: int, alpha1: float, alpha2: float, a2: float) -> float:
    """The α1 that keeps Σαy = 0 when α2 moves to a2. (18)"""
    return alpha1 + y1 * y2 * (alpha2 - a2)


def snap(alpha: float, C: float, residue: float) -> float:
    """Rounding leaves 7e-18 where 0 is meant, and that would count as free."""
    return 0.0 if alpha <= residue else C if alpha >= C - residue else alpha


def threshold(b: float, E: float, change1: float, change2: float) -> float:
    """The b that gives a point an error of 0, after the two multipliers have changed its output."""
    return b - E - change1 - change2


def choose_b(a1: float, a2: float, b1: float, b2: float, C: float) -> tuple[float, BRule]:
    """A free point lies on its margin, which fixes b. With neither free, Platt takes the midpoint."""
    if is_free(a1, C):
        return b1, "b1"
    if is_free(a2, C):
        return b2, "b2"
    return (b1 + b2) / 2, "midpoint"


def is_free(alpha: float, C: float) -> bool:
    return 0 < alpha < C

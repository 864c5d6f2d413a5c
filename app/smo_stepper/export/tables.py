"""A run as text: one row a step, or the result. No Qt."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from smo_core import Result, Step
from smo_stepper.explain import endings
from smo_stepper.explain.notation import DEFAULT
from smo_stepper.explain.numbers import number, plain, tidy, vector
from smo_stepper.i18n import tr

COLUMNS = Step._fields[: Step._fields.index("dual") + 1]
WIDTHS = [6, 5, 5, 2, 2, *(max(10, len(name)) for name in COLUMNS[5:])]
LATEX_HEADS = (
    r"\mathrm{step} i_1 i_2 y_1 y_2 E_1 E_2 L H \eta \alpha_1^{old} \alpha_2^{old} \alpha_2^{unc} "
    r"\alpha_1 \alpha_2 b_1 b_2 b W"
)


def _readable(step: Step) -> list[str]:
    """Rounded, and with the residues that rounding leaves in E and b shown as the zeros they are."""
    noise = 1e-14 * (1 + abs(step.b_old) + abs(step.E1) + abs(step.E2))
    cells = []
    for name, value in zip(COLUMNS, step, strict=False):
        if isinstance(value, float):
            cells.append(
                "-" if math.isnan(value) else plain(tidy(value, noise) if name[0] in "Eb" else value, 5)
            )
        else:
            cells.append(str(value))
    return cells


def _table(steps: Iterable[Step]) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return " ".join(map(str.rjust, cells, WIDTHS))

    yield line(COLUMNS)
    yield from (line(_readable(step)) for step in steps)


def _csv(steps: Iterable[Step]) -> Iterator[str]:
    yield ",".join(COLUMNS)
    yield from (",".join(map(repr, step[: len(COLUMNS)])) for step in steps)


def _jsonl(steps: Iterable[Step]) -> Iterator[str]:
    return (json.dumps(dict(zip(COLUMNS, map(or_null, step), strict=False))) for step in steps)


def _markdown(steps: Iterable[Step]) -> Iterator[str]:
    yield f"| {' | '.join(COLUMNS)} |"
    yield "|" + "---:|" * len(COLUMNS)
    yield from (f"| {' | '.join(_readable(step))} |" for step in steps)


def _latex(steps: Iterable[Step]) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(f"${cell}$" for cell in cells) + r" \\"

    yield rf"\begin{{tabular}}{{{'r' * len(COLUMNS)}}}"
    yield line(LATEX_HEADS.split()) + r" \hline"
    yield from (line(map(latex_number, _readable(step))) for step in steps)
    yield r"\end{tabular}"


def latex_number(text: str) -> str:
    mantissa, _, exponent = text.replace("inf", r"\infty").partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


FORMATS: dict[str, Callable[[Iterable[Step]], Iterator[str]]] = {
    "table": _table,
    "csv": _csv,
    "jsonl": _jsonl,
    "markdown": _markdown,
    "latex": _latex,
}


def or_null(value: Any) -> Any:
    """JSON has no infinity and no NaN."""
    return None if isinstance(value, float) and not math.isfinite(value) else value


def result_json(result: Result, features: Sequence[str]) -> str:
    w = result.w
    return json.dumps(
        {
            "ending": result.ending,
            "cause": result.cause,
            "steps": result.steps,
            "n": len(result.alphas),
            "features": list(features),
            "alphas": result.alphas.tolist(),
            "b": result.b,
            "w": None if w is None else w.tolist(),
            "support": result.support.tolist(),
            "dual": result.dual,
            "primal": or_null(result.primal),
            "violators": result.violators.tolist(),
        }
    )


def ending_text(result: Result) -> str:
    return " ".join([endings.headline(result.end), *endings.ending(result.end, result.state, DEFAULT)])


def result_text(result: Result) -> str:
    state, w = result.state, result.w
    free = int(state.free.sum())
    support = tr(
        "{n} ({free} free, {at_C} at C)", n=len(result.support), free=free, at_C=len(result.support) - free
    )
    rows = [
        (tr("points"), str(state.problem.n)),
        (tr("support vectors"), support),
        *([] if w is None else [("w", vector(tidy(value, 1e-14 * abs(w).max()) for value in w))]),
        ("b", number(tidy(result.b, 1e-14), 5)),
        (tr("dual W"), number(result.dual, 7)),
        (tr("primal"), number(result.primal, 7)),
    ]
    return "\n".join([ending_text(result), *(f"{name:<16} {value}" for name, value in rows)])

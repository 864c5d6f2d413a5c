"""The error cache: a bar for each point's E = f(x) − y."""

import math

import numpy as np
from numpy.typing import ArrayLike

from smo_core.arguments import Floats
from smo_stepper.explain.frame import Blank, Frame
from smo_stepper.explain.numbers import number
from smo_stepper.explain.overview import Overview
from smo_stepper.i18n import tr
from smo_stepper.views.focus import Focus
from smo_stepper.views.markers import Marker
from smo_stepper.views.marks import Bars, Dots, Mark, Patch, Stroke, Window, level, upright
from smo_stepper.views.plot import Plot, Ticks, round_ticks
from smo_stepper.views.text import Cell, Line
from smo_stepper.views.view import View, column


def symlog(errors: ArrayLike, tol: float) -> Floats:
    """Linear within ±tol and logarithmic beyond, since the small errors are the ones that matter."""
    heights: Floats = np.sign(errors) * np.log10(1 + np.abs(errors) / tol)
    return heights


class ErrorBars(View):
    glides = True

    def __init__(self, focus: Focus) -> None:
        super().__init__(focus, tr("Error cache"))
        self.heading = Line(gap=14)
        self.plot = Plot(self.accessibleName())
        self._reach: tuple[Overview | None, float] = None, 1.0
        self.setLayout(column(self.heading, (self.plot, 1), spacing=0))
        self.plot.resized.connect(self.redraw)
        self.plot.hovered.connect(lambda pixels: focus.hover(self._row_at(pixels)))
        self.plot.clicked.connect(lambda pixels: focus.select({self._row_at(pixels)} - {None}))  # type: ignore[arg-type]

    def _row_at(self, pixels: Floats | None) -> int | None:
        row = -1 if pixels is None else round(self.plot.mapping.data(pixels)[0])
        return row if 0 <= row < len(self.frame.points) else None

    def restyle(self) -> None:
        self.plot.restyle(self.look, left=48, bottom=18)

    def show_blank(self, blank: Blank) -> None:
        self._set_heading()
        self.plot.set_window(Window(0, 1, -1, 1), [], [])
        self.plot.set_marks({})

    def show_frame(self, frame: Frame) -> None:
        self._set_heading()
        theme, tol, y = self.look.theme, frame.state.tol, frame.problem.y
        top = self._set_axes(frame)
        marks: dict[str, Mark] = {}
        for slot, row, colour in zip(("i1", "i2"), frame.pair, (theme.i1, theme.i2), strict=False):
            marks[slot] = Patch(upright(row, 0.5), theme.wash(colour, 0.22 if len(y) < 150 else 0.5), least=4)
        marks["zero"] = Patch(level(0), theme.line, least=1)
        rows, heights = np.arange(len(y), dtype=float), symlog(frame.pose.errors, tol)
        for name, held, strength in ("on demand", ~frame.cached, 0.36), ("cached", frame.cached, 1.0):
            for label in -1, 1:
                part = held & (y == label)
                marks[f"{name} {label:+d}"] = Bars(
                    rows[part], heights[part], theme.wash(theme.of_class(label), strength)
                )
        flagged = rows[frame.violators]
        marks["violators"] = Dots(np.column_stack([flagged, np.full(len(flagged), top)]), self._flag(len(y)))
        self.plot.set_marks(marks)

    def show_focus(self) -> None:
        outline = Stroke(self.look.theme.ink, 1)
        rows = self.focus.rows[:200]
        self.plot.set_focus_marks(
            {f"halo {row}": Patch(upright(row, 0.5), stroke=outline, least=4) for row in rows}
        )

    def _flag(self, count: int) -> Marker:
        return Marker("triangle", self.look.px(7 if count <= 120 else 4), self.look.theme.violator)

    def _set_axes(self, frame: Frame) -> float:
        """The range fits the whole run and never shrinks within it. Returns the height of the violators'
        flags.
        """
        tol, n, first = frame.state.tol, frame.problem.n, self.look.notation.first_row
        seen = self._reach[1] if self._reach[0] is frame.overview else 1.0
        largest = max(seen, frame.overview.spans.error, float(np.abs(frame.errors).max()))
        self._reach = frame.overview, 10.0 ** math.ceil(math.log10(largest))
        top = float(symlog(self._reach[1], tol))
        flag_room = 2 * top * self.look.px(10) / max(20, self.plot.mapping.height - self.look.px(10))
        window = Window(-0.7, n - 0.3, -1.04 * top, top + flag_room)
        numbered = round_ticks(
            first, n - 1 + first, self.plot.mapping.width / self.look.px(24 if n <= 40 else 50), 1
        )
        xs = [(value - first, text) for value, text in numbered]
        self.plot.set_window(window, xs, self._error_ticks(window, tol))
        return top + flag_room / 2

    def _error_ticks(self, window: Window, tol: float) -> Ticks:
        spacing = window.size[1] * self.look.px(13) / self.plot.mapping.height
        ticks = [(0.0, "0")]
        powers = range(math.floor(math.log10(tol)) + 1, round(math.log10(self._reach[1])) + 1)
        for power in sorted(powers, key=abs):  # ±1 first: it is where every error starts
            height = float(symlog(10.0**power, tol))
            if (
                min(abs(height - other) for other, _ in ticks) >= spacing
                and -height - spacing / 3 >= window.bottom
            ):
                ticks += [(sign * height, number(sign * 10.0**power)) for sign in (1, -1)]
        return ticks

    def _set_heading(self) -> None:
        theme, size = self.look.theme, self.look.px(10)
        cells = [
            Cell(self.look.notation.reword(tr("E = f(x) − y, log scale")), name=tr("Error cache")),
            Cell(
                tr("cached (free points)"),
                key=Marker("square", size, theme.muted),
                tip=tr("Platt keeps the errors of the free points, those with 0 < α < C"),
            ),
            Cell(tr("computed when needed"), key=Marker("square", size, theme.wash(theme.muted, 0.36))),
            Cell(tr("violator"), key=self._flag(0)),
        ]
        self.heading.set_cells(cells, self.look)

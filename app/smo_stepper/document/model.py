"""The Document. It never changes: an edit makes a new one, which is what makes undo simple."""

from dataclasses import dataclass, field, replace
from typing import Any, Unpack

import numpy as np

from smo_core import Problem
from smo_core.run import Options
from smo_stepper.document.settings import Settings
from smo_stepper.readers.points import Points, unnamed_features


def no_points() -> Points:
    return Points(np.empty((0, 2)), np.empty(0), unnamed_features(2))


@dataclass(frozen=True, eq=False)
class Document:
    points: Points = field(default_factory=no_points)
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    about: str = ""  # what a bundled set teaches; true only until it is changed

    @classmethod
    def of(cls, problem: Problem, **options: Unpack[Options]) -> "Document":
        if not isinstance(problem, Problem):
            raise ValueError(f"problem must be a Problem, not {type(problem).__name__}")
        points = Points(problem.X, problem.y, unnamed_features(problem.X.shape[1]))
        return cls(points, Settings.of(problem, **options))

    def problem(self) -> Problem:
        """Raises ValueError if the points and settings make no problem to solve."""
        return Problem(self.points.X, self.points.y, self.settings.C, self.settings.make_kernel())

    def with_settings(self, **changes: Any) -> "Document":
        settings = replace(self.settings, **changes)
        return self if settings == self.settings else replace(self, settings=settings, about="")

    def with_points(self, points: Points) -> "Document":
        return replace(self, points=points, about="")

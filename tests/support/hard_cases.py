"""Problems on which other SVM programs are reported to hang or to give NaN.

The two that crawl have a low step limit here; the usual one ends them in the same way, only later.
"""

import math
from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_iris

from smo_stepper.document.model import Document
from smo_stepper.document.settings import Settings
from smo_stepper.readers.points import Points, unnamed_features
from tests.support.problems import overlapping

SQUARE, SIDES = np.array([(0.0, 0), (0, 1), (2, 0), (2, 1)]), np.array([-1.0, -1, 1, 1])
MIXED, IRIS = overlapping(), load_iris()


class Case(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    settings: dict
    cause: str | None = None  # why Platt's algorithm ends short of the optimum
    says: str = "Optimal after"

    def document(self, **settings):
        points = Points(self.X, self.y, unnamed_features(self.X.shape[1]))
        return Document(points, Settings(**self.settings | settings))


CASES = {
    "far-pair": Case(np.array([(1.0, 99999), (2, 99999)]), SIDES[1:3], {"kernel": "poly", "degree": 2}),
    "iris": Case(
        IRIS.data[50:], 2.0 * IRIS.target[50:] - 3,
        {"kernel": "poly", "degree": 8, "gamma": 1000.0, "max_steps": 3000},
        "large-kernel", "Lower γ or the degree",
    ),
    "huge-C": Case(MIXED.X, MIXED.y, {"C": 1e9, "max_steps": 3000}, "large-C", "Use a lower, finite C"),
    "not-separable": Case(MIXED.X, MIXED.y, {"C": math.inf}, "not-separable", "not separable"),
    "identical": Case(np.full((4, 2), 3.0), SIDES, {}),
    "identical-at-0": Case(np.zeros((4, 2)), SIDES, {"kernel": "rbf", "standardize": True}),
    "identical-hard": Case(
        np.full((4, 2), 3.0), SIDES, {"C": math.inf}, "not-separable", "not separable"
    ),
    "vertical": Case(SQUARE, SIDES, {}),
    "far-rbf": Case(1e8 + SQUARE, SIDES, {"kernel": "rbf"}),
    "far-linear": Case(1e8 + SQUARE, SIDES, {}, "precision", "Standardize the features"),
    "far-standardized": Case(1e8 + SQUARE, SIDES, {"standardize": True}),
    "constant-column": Case(SQUARE * (1, 0) + (0, 0.1), SIDES, {"standardize": True}),
}  # fmt: skip

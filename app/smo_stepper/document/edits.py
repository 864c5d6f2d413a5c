"""Changes to a point set. Each returns a new one."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from smo_core.arguments import Floats
from smo_core.problem import check_size
from smo_stepper.readers.points import Points


def added(points: Points, X: Floats, y: Floats) -> Points:
    check_size(len(points) + len(X), points.X.shape[1])
    return replace(points, X=np.vstack([points.X, X]), y=np.append(points.y, y))


def moved(points: Points, rows: Collection[int], to: Floats) -> Points:
    X = points.X.copy()
    X[sorted(rows)] = to
    return replace(points, X=X)


def removed(points: Points, rows: Collection[int]) -> Points:
    return replace(points, X=np.delete(points.X, list(rows), axis=0), y=np.delete(points.y, list(rows)))

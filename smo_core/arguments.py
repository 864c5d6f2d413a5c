"""Checks on what callers hand in. Each raises a ValueError that names the argument."""

import math
from contextlib import suppress
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]


def finite(name: str, value: object) -> float:
    with suppress(OverflowError):  # an int too large for a float
        if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
            return float(value)
    raise ValueError(f"{name} must be a finite number, not {value!r}")


def positive(name: str, value: object) -> float:
    number = finite(name, value)
    if number <= 0:
        raise ValueError(f"{name} must be greater than 0, not {number:g}")
    return number


def whole(name: str, value: object, least: int, most: float = math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        span = f"{least} or more" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number, {span}, not {value!r}")
    return int(value)


def floats(name: str, values: ArrayLike) -> Floats:
    """A read-only copy, so that a later change to the caller's array cannot reach a run."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("it holds complex numbers")
        array = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers: {error}") from error
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0][0]
        raise ValueError(f"{name} holds NaN or infinity, first in row {row}")
    array.flags.writeable = False
    return array

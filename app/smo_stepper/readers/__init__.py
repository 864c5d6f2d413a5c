"""From a data file to labelled points."""

import math
from pathlib import Path

import numpy as np

from smo_core.problem import check_size
from smo_stepper.i18n import tr
from smo_stepper.readers.points import Points, unnamed_features

MAX_BYTES = 50_000_000


def read_points(path: Path) -> Points:
    """Read a plain table with the label last. A ValueError says what is wrong with it."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(tr("the file is past the limit of 50 MB"))
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    rows = [(k, cells) for k, line in enumerate(lines, 1) if (cells := line.replace(",", " ").split())]
    header = rows.pop(0)[1] if rows and all(cell[0].isalpha() for cell in rows[0][1]) else None
    if not rows or len(rows[0][1]) < 2:
        raise ValueError(tr("there are no rows of the form: x1 x2 label"))
    width = len(header or rows[0][1])
    check_size(len(rows), width - 1)
    table = np.array([_numbers(line, cells, width) for line, cells in rows])
    labels = np.unique(table[:, -1])
    if len(labels) != 2:
        raise ValueError(tr("the last column must hold two labels, but it holds {n}", n=len(labels)))
    features = tuple(header[:-1]) if header else unnamed_features(width - 1)
    return Points(table[:, :-1], np.where(table[:, -1] == labels[1], 1.0, -1.0), features)


def _numbers(line: int, cells: list[str], width: int) -> list[float]:
    try:
        values = [float(cell) for cell in cells]
    except ValueError:
        values = []
    if len(values) != width or not all(map(math.isfinite, values)):
        raise ValueError(tr("line {line} does not hold {n} finite numbers", line=line, n=width))
    return values

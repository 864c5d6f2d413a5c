"""Which column is the label, and which only number the rows."""

import re

import numpy as np

from smo_stepper.readers.cells import EITHER_WAY
from smo_stepper.readers.labels import NO, YES
from smo_stepper.readers.table import Column, Table

LABEL_NAME = re.compile(r"labels?|class(es)?|target|outcome|类别|标签|标记|分类", re.IGNORECASE)
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _].*|index|idx|no\.?|nr\.?|#|row|rownames|unnamed: 0)|.*[a-z]I[dD]|.*[编序学]号"
)
REMARK_NAME = re.compile(r"remarks?|notes?|comments?|source|备注|说明", re.IGNORECASE)
COORDINATE_NAME = re.compile(r"[xX]_?\d*")
QUANTITY = re.compile(r"[-+]?[$€£¥]? ?[-+]?\d[\d.,]* ?[^\d\s]{0,5}")
FEW = 10


def is_id(table: Table, column: Column) -> bool:
    values = column.values[~np.isnan(column.values)]
    if not column.numeric or column.role == "label" or (values != np.floor(values)).any():
        return False
    if column.named and ID_NAME.fullmatch(column.name):
        return column.class_count > min(2, len(values) - 1)
    if column is not table.columns[0] or column.class_count < max(3, len(values)):
        return False
    if not column.named and table.columns[-1].named:  # as R and pandas write their row names
        return True
    # In a short or narrow table, 1, 2, 3 … is more likely a coordinate that someone made up.
    roomy = len(values) >= 5 and sum(c.numeric and c.class_count > 2 for c in table.columns) >= 3
    counts = values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))
    return roomy and counts and not (column.named and COORDINATE_NAME.fullmatch(column.name))


def mostly_empty(column: Column) -> bool:
    return bool(column.missing.mean() > 0.5)


def meant_as_numbers(column: Column) -> bool:
    """Cells such as 1,234 or 12 kg are to be reported, rather than left out as text."""
    if column.numeric:
        return True
    pattern = QUANTITY if column.class_count > FEW else EITHER_WAY
    return bool(column.words) and all(map(pattern.fullmatch, column.words[:100]))


def find_label(columns: list[Column]) -> tuple[Column, bool]:
    """The likeliest label among these columns, and whether it is evident."""
    if declared := [c for c in columns if c.role == "label"]:
        return declared[-1], len(declared) == 1
    named = [c for c in columns if c.named and LABEL_NAME.fullmatch(c.name)]
    columns = [c for c in columns if not _is_remark(c)] or columns
    first, last = columns[0], columns[-1]
    named = named or [c for c in columns if c.name in ("y", "Y") and c is first and c.class_count <= 2]
    if len(named) == 1:
        return named[0], named[0].class_count == 2 or named[0] is last or last.class_count != 2
    if first is last or last.class_count == 1:
        return last, last.class_count <= FEW
    if last.class_count == 2:
        # In a truth table every column has two values, and the label is last by custom.
        rival = likeness(first) + (0.5 if any(c.class_count > 2 for c in columns) else 0)
        return last, likeness(first) == 0 or rival <= max(likeness(last), 0 if last.numeric else 2)
    if _has_few_classes(last):
        if likeness(first) == 3 and last.numeric:
            return first, True
        return last, not any(likeness(c) >= (1 if last.numeric or c is first else 3) for c in columns)
    if first.class_count == 2 or (not first.numeric and first.class_count <= FEW):
        return first, likeness(first) > 0 or not any(map(likeness, columns))
    return max(reversed(columns), key=lambda c: (likeness(c), _has_few_classes(c))), False


def likeness(column: Column) -> int:
    """How much two values look like a label's, from 0 to 3."""
    if column.class_count != 2:
        return 0
    values = {name.casefold() for name in column.classes()[0]}
    if values == {"-1", "1"}:
        return 3
    if values & YES and values & NO:
        return 2
    return int(values == {"1", "2"} or not column.numeric)


def _is_remark(column: Column) -> bool:
    prose = not column.numeric and (column.class_count > FEW or bool(REMARK_NAME.fullmatch(column.name)))
    return prose or mostly_empty(column)


def _has_few_classes(column: Column) -> bool:
    if not column.numeric:
        return True
    numbers = column.numbers()
    repeated = column.class_count <= min(FEW, 0.75 * len(column.values))
    return repeated and bool((numbers == np.floor(numbers)).all())

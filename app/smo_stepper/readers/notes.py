"""The sentences that say what was assumed in reading a table."""

from collections.abc import Iterator

from smo_core.arguments import Mask
from smo_stepper.i18n import tr, trn
from smo_stepper.readers.cells import listed
from smo_stepper.readers.roles import mostly_empty
from smo_stepper.readers.table import Column, Table


def title(table: Table, column: Column) -> str:
    return column.name if column.named else tr("column {k}", k=table.columns.index(column) + 1)


def on_columns_used(
    table: Table, features: list[Column], label: Column, classes: tuple[str, str]
) -> Iterator[str]:
    yield tr("Features: {names}.", names=listed([title(table, column) for column in features], 12))
    yield tr(
        "Label: {name}, where +1 is “{positive}” and −1 is “{negative}”.",
        name=title(table, label),
        negative=classes[0],
        positive=classes[1],
    )


def on_columns_left_out(table: Table, unused: list[Column], usable: list[Column]) -> Iterator[str]:
    def why(column: Column) -> str:
        name = title(table, column)
        if column.role == "ignored":
            return tr("{name} (the file says so)", name=name)
        if column not in usable:
            return tr("{name} (an id)", name=name)
        if mostly_empty(column):
            return tr("{name} (mostly empty)", name=name)
        return name if column.numeric else tr("{name} (text)", name=name)

    if unused:
        yield tr("Left out: {names}.", names=listed([why(column) for column in unused], 12))


def on_rows(table: Table, complete: Mask, kept: Mask) -> Iterator[str]:
    if lines := table.lines[~complete].tolist():
        yield trn(
            "Skipped {n} row with a missing value: line {lines}.",
            "Skipped {n} rows with missing values: lines {lines}.",
            len(lines),
            lines=listed(lines, 20),
        )
    if others := int((complete & ~kept).sum()):
        yield trn("Left out {n} row of another class.", "Left out {n} rows of other classes.", others)

"""From a file to a Table. The content tells the format, because endings lie."""

import stat
from pathlib import Path

import numpy as np

from smo_stepper.i18n import tr
from smo_stepper.readers.header import headed_table
from smo_stepper.readers.limits import MAX_BYTES, check_bytes
from smo_stepper.readers.points import Points, unnamed_features
from smo_stepper.readers.reading import interpret
from smo_stepper.readers.table import Table
from smo_stepper.readers.text import decode, find_delimiter, lines_of, split_rows


def read_bytes(path: Path) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
        raise ValueError(tr("this is a folder or a device, not a file"))
    check_bytes(status.st_size)
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)  # it may have grown since
    check_bytes(len(data))
    return data


def read_table(data: bytes) -> Table:
    """A ValueError says what is wrong with the file, and on which line."""
    check_bytes(len(data))
    if not data or data.isspace():
        raise ValueError(tr("the file is empty"))
    text = decode(data)
    delimiter = find_delimiter(text)
    # Spreadsheets write semicolons just where the comma is the decimal mark.
    return headed_table(split_rows(lines_of(text), delimiter), "," if delimiter == ";" else "")


def read_points(path: Path) -> Points:
    return interpret(read_table(read_bytes(path))).points


def read_own_csv(path: Path) -> Points:
    """A bundled set, whose form is known: x1,x2,label."""
    table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
    return Points(table[:, :-1].copy(), table[:, -1].copy(), unnamed_features(table.shape[1] - 1))

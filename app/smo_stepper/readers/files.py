"""From a file to a Table. The content tells the format, because endings lie."""

import stat
from pathlib import Path

import numpy as np

from smo_stepper.i18n import tr
from smo_stepper.readers.arff import arff_table, is_arff
from smo_stepper.readers.header import headed_table
from smo_stepper.readers.libsvm import is_libsvm, libsvm_table
from smo_stepper.readers.limits import MAX_BYTES, check_bytes
from smo_stepper.readers.points import Points, unnamed_features
from smo_stepper.readers.reading import interpret
from smo_stepper.readers.table import Table
from smo_stepper.readers.text import decode, find_delimiter, lines_of, split_rows, without_comments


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
    if data.startswith(b"PK\x03\x04"):
        from smo_stepper.readers.xlsx import xlsx_table

        return xlsx_table(data)
    if data.startswith(b"MATLAB ") and b"MAT-file" in data[:20]:
        from smo_stepper.readers.matlab import matlab_table

        return matlab_table(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(tr("this is an old or password-protected Office file: save it as xlsx or CSV"))
    return _text_table(decode(data))


def _text_table(text: str) -> Table:
    if is_arff(without_comments(lines_of(text))):
        return arff_table(without_comments(lines_of(text)))
    if is_libsvm(without_comments(lines_of(text))):
        return libsvm_table(without_comments(lines_of(text)))
    delimiter = find_delimiter(text)
    # Spreadsheets write semicolons just where the comma is the decimal mark.
    return headed_table(split_rows(lines_of(text), delimiter), "," if delimiter == ";" else "")


def read_points(path: Path) -> Points:
    return interpret(read_table(read_bytes(path))).points


def read_own_csv(path: Path) -> Points:
    """A bundled set, whose form is known: x1,x2,label."""
    table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
    return Points(table[:, :-1].copy(), table[:, -1].copy(), unnamed_features(table.shape[1] - 1))

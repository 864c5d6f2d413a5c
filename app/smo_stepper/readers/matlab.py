"""MATLAB's .mat files, versions 5 to 7: X and y, or one matrix that holds both."""

import io
import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat  # type: ignore[import-untyped, unused-ignore]
from scipy.sparse import issparse  # type: ignore[import-untyped, unused-ignore]

from smo_core.arguments import Floats
from smo_stepper.i18n import tr
from smo_stepper.readers.cells import listed, shown
from smo_stepper.readers.limits import MAX_BYTES, OTHER_COLUMNS, check_shape, check_unpacked
from smo_stepper.readers.table import Column, Table, make_table

# From MathWorks' "MAT-File Format": the types of elements, and the classes of arrays.
HEADER = 128
MATRIX, COMPRESSED = 14, 15
NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16}
SPARSE, LAST_NUMERIC, COMPLEX = 5, 15, 0x800
MOST_VARIABLES = 1_000


def matlab_table(data: bytes) -> Table:
    if data.startswith(b"MATLAB 7.3"):
        raise ValueError(tr("MATLAB's version 7.3 files cannot be read: save it again with -v7"))
    try:
        unpacked = _numeric_variables(data)
    except (struct.error, zlib.error) as error:
        raise _damaged() from error
    found = _scipy(whosmat, unpacked)
    if len({name for name, _, _ in found}) < len(found):  # the one measured must be the one loaded
        raise _damaged()
    shapes = {name: shape for name, shape, _ in found if len(shape) == 2 and min(shape) > 0}
    matrix, labels = _choose(shapes)
    rows, columns = shapes[matrix]
    turned = bool(labels) and rows != max(shapes[labels])
    if turned:
        rows, columns = columns, rows
    check_shape(rows, columns - (0 if labels else OTHER_COLUMNS))
    variables = _scipy(loadmat, unpacked, variable_names=[matrix, labels], spmatrix=False)
    X = _dense(variables[matrix])
    table = [Column("", values) for values in (X if turned else X.T)]
    if labels:
        table = [Column(f"x{k}", column.values) for k, column in enumerate(table, 1)]
        table.append(Column(labels, _dense(variables[labels]).ravel(), role="label"))
    notes = [tr("Each column of {name} was read as a point.", name=shown(matrix))] if turned else []
    result = make_table(table, range(1, rows + 1), notes)
    if others := [shown(name) for name in shapes if name not in (matrix, labels)]:
        return result.passing_over(tr("Passed over the variables {names}.", names=listed(others)))
    return result


def _damaged() -> ValueError:
    return ValueError(tr("the .mat file is damaged: fetch it again, and do not save it from a text editor"))


def _scipy(read: Any, data: bytes, **options: object) -> Any:
    try:
        return read(io.BytesIO(data), **options)
    except Exception as error:  # scipy has no one kind of error for a damaged file
        raise _damaged() from error


def _numeric_variables(data: bytes) -> bytes:
    """The file unpacked, with only its real matrices.

    scipy sets no limit on unpacking, and it crashes the process on an element of an unknown type.
    """
    order = {b"IM": "<", b"MI": ">"}.get(data[HEADER - 2 : HEADER])
    if order is None:
        raise _damaged()
    kept, size = [data[:HEADER]], 0
    for kind, body in islice(_elements(memoryview(data)[HEADER:], order), MOST_VARIABLES):
        if kind == COMPRESSED:
            inflated = zlib.decompressobj().decompress(body, MAX_BYTES - size + 1)
            check_unpacked(size := size + len(inflated))
            kind, body = next(_elements(memoryview(inflated), order), (0, body))
        if kind != MATRIX:
            raise _damaged()
        parts = list(islice(_elements(body, order), 7))
        (flags,) = struct.unpack_from(order + "I", parts[0][1] if parts else b"")
        if SPARSE <= flags & 0xFF <= LAST_NUMERIC and not flags & COMPLEX:
            expected = 6 if flags & 0xFF == SPARSE else 4
            if (
                len(parts) != expected
                or len(parts[0][1]) != 8
                or any(k not in NUMBER_TYPES for k, _ in parts)
            ):
                raise _damaged()
            kept += [struct.pack(order + "II", MATRIX, len(body)), bytes(body)]
    return b"".join(kept)


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        if kind >> 16:  # up to four bytes are packed into the tag itself
            kind, size, start, at = kind & 0xFFFF, kind >> 16, at + 4, at + 8
        else:
            start, at = at + 8, at + 8 + size + (0 if kind == COMPRESSED else -size % 8)
        if start + size > min(at, len(data)):
            raise _damaged()
        yield kind, data[start : start + size]


def _choose(shapes: dict[str, tuple[int, int]]) -> tuple[str, str]:
    """The names of the matrix and of its labels; no labels where they must be among its columns."""
    vectors = {name: max(shape) for name, shape in shapes.items() if min(shape) == 1 < max(shape)}
    matrices = [name for name, shape in shapes.items() if min(shape) > 1 or name in ("X", "x")]
    pairs = [(m, v) for m in matrices for v in vectors if m != v and vectors[v] in shapes[m]]
    pairs = [(m, v) for m, v in pairs if (m.lower(), v.lower()) == ("x", "y")] or pairs
    if len(pairs) == 1:
        return pairs[0]
    if len(matrices) == 1 and not vectors:
        return matrices[0], ""
    names = listed([f"{shown(name)} ({rows}×{columns})" for name, (rows, columns) in shapes.items()])
    raise ValueError(
        tr(
            "the .mat file must hold a matrix X and a number in y for each of its rows, but it holds {names}",
            names=names or tr("no real matrix"),
        )
    )


def _dense(matrix: Any) -> Floats:
    """As floats, since labels may load as uint8."""
    try:
        if issparse(matrix):
            matrix.check_format(full_check=True)  # toarray trusts the indices
            matrix = matrix.toarray()
        with np.errstate(invalid="ignore"):
            values = np.asarray(matrix, dtype=np.float64)
    except (ValueError, TypeError) as error:
        raise _damaged() from error
    values[~np.isfinite(values)] = np.inf
    return values

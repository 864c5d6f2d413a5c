"""One table in every format and spelling, and what is assumed about it."""

from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csc_array

from smo_stepper.readers import Ambiguous, Choices, read_own_csv, read_points, read_table
from tests.readers.samples import ROWS, X, Y, arff, labelled, libsvm, mat, read, sheet, text, xlsx

HEADED = [["a", "b", "kind"], *ROWS]
CHINESE = text([["密度", "含糖率", "好瓜"], *labelled("否", "是")])
COUNTED = [[k, *row] for k, row in enumerate(ROWS)]
SPELLINGS = {
    "commas": text(),
    "tabs": text(delimiter="\t"),
    "bars": text(HEADED, "|"),
    "Chinese commas": text(HEADED, "，"),
    "aligned": text([[f"{cell:>9}" for cell in row] for row in HEADED], " "),
    "tabs and spaces": text([[f"{a} {b}", y] for a, b, y in ROWS], "\t"),
    "semicolons": text(HEADED, ";").replace(".", ","),
    "decimal commas and spaces": text(delimiter=" ").replace(".", ","),
    "quoted decimal commas": text([[f'"{cell}"' for cell in row] for row in ROWS]).replace(".", ","),
    "semicolons and much text": text([[a, *"uvwxyz", b, y] for a, b, y in ROWS], ";").replace(".", ","),
    "old Mac lines": text(HEADED).replace("\n", "\r"),
    "BOM": text().encode("utf-8-sig"),
    "UTF-16": CHINESE.encode("utf-16"),
    "UTF-16 without a BOM": text(HEADED).encode("utf-16-le"),
    "GBK": CHINESE.encode("gbk"),
    "Unicode minus": text().replace("-", "−"),
    "title": "Lab 3, second try\n\n" + text(HEADED),
    "title without a header": "Experiment 3\n" + text(delimiter=" "),
    "comments": '# it is 3" wide\n' + text(HEADED).replace("\n", "\n% 1,2,3\n,,\n"),
    "trailing commas": text(HEADED).replace("\n", ",,\n"),
    "repeated header": text(HEADED[:3] + HEADED[:1] + HEADED[3:]),
    "totals": text([["id", *HEADED[0]], *COUNTED, ["Total", 6.875, 9.234, 0]]),
    "id": text([["User ID", *HEADED[0]], *([900 - 7 * k, *row] for k, *row in COUNTED)]),
    "index without a header": text(COUNTED),
    "pandas": text([["", 0, 1, 2], *COUNTED]),
    "pandas without its index": text([[0, 1, 2], *ROWS]),
    "R": '"a" "b" "kind"\n' + text([[f'"{k + 1}"', *row] for k, *row in COUNTED], " "),
    "text column": text([[f'"Lee, no. {k}\nof two lines"', *row] for k, *row in COUNTED]),
    "remarks": text([[*HEADED[0], "Remarks"], *([*row, "checked"] for row in ROWS)]),
    "label first": text([[y, a, b] for a, b, y in ROWS]),
    "names first": text([[y, a, b] for a, b, y in labelled("cat", "dog")]),
    "named label in the middle": text([["a", "Class", "b"], *([a, y, b] for a, b, y in ROWS)]),
    "names with numbers": text(labelled("class 1", "class 2"), "\t"),
    "mixed case": text([[a, b, y.upper() if a > 2 else y] for a, b, y in labelled("no", "Yes")]),
    **{
        f"{low} and {high}": text(labelled(low, high))
        for low, high in [
            (0, 1),
            (1, 2),
            (9, 10),
            ("FALSE", "TRUE"),
            ("非", "是"),
            ("-", "+"),
            ("ant", "Bee"),
        ]
    },
    "LIBSVM": "# made up\n" + libsvm().replace("\n", " # a point\n"),
    "LIBSVM from 0": libsvm(first=0),
    "ARFF": arff(),
    "sparse ARFF": arff("".join(f"{{0 {a}, 1 {b}{', 2 1' * (y > 0)}}}\n" for a, b, y in ROWS)),
    "KEEL": "@relation r\n@attribute k {-1,1}\n@attribute a real[-4,7]\n@attribute b real\n"
    "@attribute c real\n@inputs a, b\n@outputs k\n@data\n"
    + text([[y, a, b, a * b] for a, b, y in ROWS], ", "),
    "Orange": "a\tk\tb\tm\nc\td\tc\tc\n\tclass\t\tmeta\n" + text([[a, y, b, a] for a, b, y in ROWS], "\t"),
    "Orange in one row": text([["C#a", "cD#k", "C#b"], *([a, y, b] for a, b, y in ROWS)], "\t"),
    "mat": mat(compressed=True, X=X, y=(Y > 0).astype(np.uint8), Xval=X[:3], yval=Y[:3], about="text"),
    "mat turned": mat(data=X.T, groups=Y),
    "sparse mat": mat(X=csc_array(X), y=Y),
    "mat of one matrix": mat(data=np.array(ROWS)),
    "xlsx": xlsx(sheet(HEADED)),
    "xlsx off the corner": xlsx(sheet([["About"]]), sheet([["Title"], [], *HEADED], top=3, left=2)),
    "xlsx with a far styled cell": xlsx(sheet(HEADED) + '<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_points(spelling):
    points = read(SPELLINGS[spelling]).points
    assert points.X.tolist() == X.tolist()
    assert points.y.tolist() == Y.tolist()


@pytest.mark.parametrize(
    ("data", "features", "classes"),
    [
        (SPELLINGS["GBK"], ("密度", "含糖率"), ("否", "是")),
        (SPELLINGS["label first"], ("x1", "x2"), ("-1", "+1")),
        (SPELLINGS["ARFF"], ("a b", "c"), ("-1", "+1")),
        (SPELLINGS["R"], ("a", "b"), ("-1", "+1")),
        ("# u v label\n" + text(labelled(0.0, 1.0), " "), ("u", "v"), ("0", "1")),
        (text([["a", "a", "k"], *ROWS]), ("a", "a (2)"), ("-1", "+1")),
        (("durée,b,k\n" + text()).encode("cp1252"), ("durée", "b"), ("-1", "+1")),
        ("\x1b[31ma\u202e,b\x07,k\n" + text(labelled("c\x9b", "d\x1b[0m")), ("a", "b"), ("c", "d")),
    ],
    ids=range(8),
)
def test_names(data, features, classes):
    points = read(data).points
    assert (points.features, points.classes) == (features, classes)


def test_plain_means_that_nothing_was_changed_or_left_out():
    plain = {
        name for name in ("commas", "LIBSVM", "xlsx", "title", "id", "0 and 1") if read(SPELLINGS[name]).plain
    }
    assert plain == {"commas", "LIBSVM", "xlsx"}


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 0, -1], [0, 1, 1], [1, 0, 1], [1, 1, -1]],
        [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]],
        [[0, 1, -1], [1, 3, -1], [2, 0, 1], [3, 2, 1]],
        [[3, 3, 1], [1, 1, -1]],
    ],
)
def test_small_made_up_tables_are_taken_as_they_stand(rows):
    assert read(text(rows)).points.X.tolist() == [row[:2] for row in rows]


@pytest.mark.parametrize(
    ("data", "first", "note"),
    [
        ('"19,000",0.5,1\n"1,234,567.5",2,-1\n', [19000, 1234567.5], "“19,000” was read as 19000"),
        ("19.000;0,5;1\n1.234,5;2;-1\n", [19000, 1234.5], "“19.000” was read as 19000"),
        ("1,234;5;1\n2,345;2;-1\n", [1.234, 2.345], "decimal marks"),
    ],
)
def test_the_other_numbers_tell_thousands_from_decimals(data, first, note):
    reading = read(data)
    assert reading.points.X[:, 0].tolist() == first
    assert note in " ".join(reading.notes)


@pytest.mark.parametrize("gap", ["", "NA", "?", "-", "#N/A"])
@pytest.mark.parametrize("write", [lambda rows: "\n\n" + text(rows), lambda rows: xlsx(sheet(rows, top=3))])
def test_rows_with_a_missing_value_are_skipped_and_named(gap, write):
    reading = read(write([HEADED[0], [gap, 1, 1], *ROWS, [1, 2, ""]]))
    assert reading.points.X.tolist() == X.tolist()
    assert "Skipped 2 rows with missing values: lines 4, 11." in reading.notes


THREE = "a,b,kind\n1,2,ant\n2,3,Bee\n3,5,cat\n4,1,bee\n"


@pytest.mark.parametrize(
    ("choices", "a", "y", "classes"),
    [
        ({"positive": "BEE"}, [1, 2, 3, 4], [-1, 1, -1, 1], ("not Bee", "Bee")),
        ({"negative": "cat"}, [1, 2, 3, 4], [1, 1, -1, 1], ("cat", "not cat")),
        ({"positive": "ant", "negative": "cat"}, [1, 3], [1, -1], ("cat", "ant")),
        (
            {"label": "2", "positive": "+5.0", "features": ("1",)},
            [1, 2, 3, 4],
            [-1, -1, 1, -1],
            ("not 5", "5"),
        ),
    ],
)
def test_choices(choices, a, y, classes):
    points = read(THREE, **choices).points
    assert (points.X[:, 0].tolist(), points.y.tolist(), points.classes) == (a, y, classes)


def test_one_choice_turns_two_classes_round():
    reading = read(text(), positive="-1")
    assert reading.points.y.tolist() == (-Y).tolist()
    assert reading.choices == Choices(("x1", "x2"), "x3", positive="-1", negative="1")


def test_a_table_offers_its_columns_and_classes():
    table = read_table(THREE.encode())
    assert [(c.name, c.numeric) for c in table.columns] == [("a", True), ("b", True), ("kind", False)]
    assert table.label_values("kind") == ["ant", "Bee", "cat"]
    assert len(read_table(text([[k, k] for k in range(99)]).encode()).label_values("x1")) == 50


@pytest.mark.parametrize(
    ("data", "option"),
    [
        (THREE, "--positive"),
        (text(labelled("(1)", 1)), "--positive"),
        (text([[a, y, b] for a, b, y in ROWS]), "--label"),
        (text([[y, a, int(b > 0)] for a, b, y in ROWS]), "--label"),
        (text([[int(y > 0), a, k % 3] for k, a, _, y in COUNTED]), "--label"),
        (text([[y, a, 1] for a, _, y in ROWS]), "--label"),
        (text([[a, b, a or "none yet", y] for a, b, y in ROWS]), "--features"),
    ],
    ids=range(7),
)
def test_what_is_ambiguous_is_asked_with_a_suggestion_that_works(data, option):
    with pytest.raises(Ambiguous, match=option) as asked:
        read(data)
    assert set(read(data, **vars(asked.value.suggestion)).points.y) == {-1, 1}


def test_the_most_rows_allowed_are_all_read():
    points = read(text([[k / 8, -k, k % 2] for k in range(50_000)])).points
    assert np.array_equal(points.X, np.arange(50_000)[:, None] * [1 / 8, -1])


def test_the_bundled_sets_read_the_same_either_way():
    paths = sorted((Path(__file__).parents[2] / "datasets").glob("*.csv"))
    assert paths
    for path in paths:
        own, general = read_own_csv(path), read_points(path)
        assert np.array_equal(own.X, general.X)
        assert np.array_equal(own.y, general.y)
        assert (own.features, own.classes) == (general.features, general.classes)

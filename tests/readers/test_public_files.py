"""Files as students have them, and the same files saved in other ways."""

import csv
import json

import numpy as np
import pytest

from smo_core import RBF, Linear, Problem, solve
from smo_stepper.readers import Ambiguous, read_points
from tests.readers.samples import read, text
from tests.support.shared import SHARED_DATA, shared_file

INDEX = SHARED_DATA / "expected.json"
ENTRIES = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.is_file() else [{"file": INDEX.name}]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["file"])
def test_the_right_reading(entry):
    data = shared_file(entry["file"]).read_bytes()
    words = [word for word in entry["options"] if word != "--standardize"]
    options = {name.lstrip("-"): value for name, value in zip(words[::2], words[1::2], strict=True)}
    features = tuple(options["features"].split(",")) if "features" in options else ()
    classes = {name: options.get(name, "") for name in ("positive", "negative")}
    reading = read(data, features=features, **classes)
    X, y = reading.points.X, reading.points.y
    assert X.shape == (entry["n"], entry["feature_count"])
    again = read(data, **vars(reading.choices)).points
    assert (again.X.tolist(), again.y.tolist()) == (X.tolist(), y.tolist())
    if "--standardize" in entry["options"]:
        X = (X - X.mean(axis=0)) / X.std(axis=0)
    kernel = RBF(gamma=float(options["gamma"])) if "gamma" in options else Linear()
    result = solve(Problem(X, y, float(options.get("C", 1)), kernel))
    assert result.dual == pytest.approx(entry["dual"], rel=1e-3)


SAVINGS = {
    "semicolons": lambda rows: text(rows, ";").replace(".", ",").encode(),
    "utf-16 tabs": lambda rows: text(rows, "\t").replace("\n", "\r\n").encode("utf-16"),
    "gbk": lambda rows: text(rows).encode("gbk"),
    "title and gaps": lambda rows: ("My data, 2024\n\n" + text(rows).replace("\n", "\n\n# ok\n")).encode(),
    "padded": lambda rows: text(rows, " ,  ").replace("-", "−").encode("utf-8-sig"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    "name",
    ["watermelon3_0_Ch.csv", "Social_Network_Ads.csv", "islr_Heart.csv", "svm_nonseparable_data.csv"],
)
def test_other_savings_give_the_same_points(name, saving):
    path = shared_file(name)
    clean = read_points(path)
    points = read(SAVINGS[saving](list(csv.reader(path.read_text("utf-8-sig").splitlines())))).points
    assert np.array_equal(points.X, clean.X)
    assert np.array_equal(points.y, clean.y)
    assert (points.features, points.classes) == (clean.features, clean.classes)


def test_what_was_assumed_is_said():
    notes = " ".join(read(shared_file("islr_Heart.csv").read_bytes()).notes)
    for words in "+1 is “Yes”", "column 1 (an id)", "Thal (text)", "lines 168, 194, 289, 304":
        assert words in notes


def test_three_species_are_asked_about():
    with pytest.raises(Ambiguous, match=r"setosa, versicolor, virginica.*--positive"):
        read_points(shared_file("iris_seaborn.csv"))


def test_a_mat_file_saved_as_text_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        read_points(shared_file("ex6data1_damaged.mat"))

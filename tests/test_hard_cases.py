"""Each hard case ends with the right answer or says why not; and a command can be stopped quietly."""

import json
import math
import re
import signal
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner

from smo_core import Problem, solve
from smo_stepper.cli import main
from tests.support.hard_cases import CASES, SIDES, SQUARE
from tests.support.problems import each_algorithm, each_exact_algorithm

each_case = pytest.mark.parametrize("name", CASES)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")


def exact_kernel(settings, x, z):
    """In fractions, since these are the cases in which floating point fails."""
    x, z = ([Fraction(value) for value in point] for point in (x, z))
    if settings.kernel == "rbf":
        return Fraction(math.exp(-settings.gamma * sum((a - b) ** 2 for a, b in zip(x, z, strict=True))))
    dot = sum(a * b for a, b in zip(x, z, strict=True))
    return dot if settings.kernel == "linear" else (Fraction(settings.gamma) * dot) ** settings.degree


def assert_optimal(document, alphas, b):
    X, y, settings = document.solved_points.X.tolist(), document.points.y, document.settings
    weights = [Fraction(weight) for weight in (alphas * y).tolist()]
    f = [sum(w * exact_kernel(settings, x, z) for w, x in zip(weights, X, strict=True)) for z in X]
    r = y * np.array([float(each + Fraction(b)) for each in f]) - 1
    assert abs(alphas @ y) <= 1e-12 * alphas.sum()
    assert (r[alphas < settings.C] >= -2 * settings.tol).all()
    assert (r[alphas > 0] <= 2 * settings.tol).all()


def command(name, folder, *words):
    case, path = CASES[name], folder / "points.csv"
    rows = np.column_stack([case.X, case.y]).tolist()
    header = [*(f"x{k}" for k in range(case.X.shape[1])), "label"]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in (header, *rows)))
    options = ["--label", "label"]
    for key, value in case.settings.items():
        flag = "-C" if key == "C" else "--" + key.replace("_", "-")
        options += [flag] if value is True else [flag, str(value)]
    result = CliRunner().invoke(main, [words[0], str(path), *words[1:], *options], catch_exceptions=False)
    assert not re.search(r"\bnan\b", result.output, re.IGNORECASE)
    return result


@each_case
@each_algorithm
def test_optimal_is_said_only_of_the_optimum(name, algorithm):
    document = CASES[name].document(algorithm=algorithm)
    result = solve(document.problem(), **document.options)
    assert np.isfinite([*result.alphas, result.b, result.dual]).all()
    assert np.isfinite(result.decision_function(document.solved_points.X)).all()
    assert not math.isnan(result.primal)
    if algorithm == "platt":
        assert result.cause == CASES[name].cause
    if result.ending == "optimal":
        assert_optimal(document, result.alphas, result.b)
    else:
        assert result.cause


@each_exact_algorithm
@pytest.mark.parametrize("offset", [1e5, 1e6, 1e7, 3e7, 1e8, 1e9, 1e12])
def test_digits_lost_on_the_way_still_count_when_alpha_has_gone_back_to_0(algorithm, offset):
    result = solve(Problem(offset + SQUARE, SIDES), algorithm=algorithm)
    assert result.cause == "precision" or result.w == pytest.approx([1, 0], abs=0.01)


@each_case
def test_solve_gives_the_answer_or_the_cause(name, tmp_path):
    case, result = CASES[name], command(name, tmp_path, "solve")
    assert (result.exit_code, case.says in " ".join(result.output.split())) == (int(bool(case.cause)), True)
    answer = json.loads(command(name, tmp_path, "solve", "--json").stdout)
    assert answer["cause"] == case.cause
    if not case.cause:
        assert_optimal(case.document(), np.array(answer["alphas"]), answer["b"])


@each_case
def test_trace_and_compare_come_to_an_end(name, tmp_path):
    result = command(name, tmp_path, "trace", "--format", "jsonl")
    assert CASES[name].says in " ".join(result.stderr.split())
    for row in map(json.loads, result.stdout.splitlines()):
        undefined = {"alpha2_unclipped"} if row["eta"] <= 0 else set()
        assert {name for name, value in row.items() if value is None} - {"H"} == undefined
    command(name, tmp_path, "trace", "--explain", "--format", "markdown")
    assert command(name, tmp_path, "compare").exit_code == 0


def endless(*words):
    """A run that is still going whenever the test gets to it."""
    return subprocess.Popen(
        [sys.executable, "-m", "smo_stepper", *words, "-C", "1e9", "--max-steps", "1000000000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )


@posix_only
@pytest.mark.parametrize("word", ["trace", "solve", "compare"])
def test_ctrl_c_ends_a_command_quietly(word, tmp_path):
    path = tmp_path / "wide.csv"
    np.savetxt(path, np.column_stack([20 * CASES["huge-C"].X, CASES["huge-C"].y]), delimiter=",")
    with endless(word, str(path)) as process:
        try:
            while b"--standardize" not in (line := process.stderr.readline()):  # said just before solving
                assert line
            process.send_signal(signal.SIGINT)
            _, complaints = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, complaints.strip()) == (130, b"")


@posix_only
@pytest.mark.parametrize("form", ["table", "csv", "jsonl"])
def test_a_closed_pipe_ends_a_trace_quietly(form):
    with endless("trace", "overlapping", "--format", form) as process:
        try:
            assert process.stdout.readline()
            process.stdout.close()
            process.wait(timeout=30)
        finally:
            process.kill()
        assert process.stderr.read() == b""

"""`solve(algorithm="libsvm")` beside scikit-learn's SVC: same data, same stopping gap, same objective."""

import numpy as np
from sklearn.svm import SVC

from smo_core import RBF, Linear, Problem, solve
from smo_stepper.document.shapes import generate
from tests.benchmarks.timing import best_seconds


def clouds(count, features, seed):
    random = np.random.default_rng(seed)
    y = random.choice([-1.0, 1.0], count)
    return random.normal(size=(count, features)) + y[:, None] / np.sqrt(features), y


def problems(count, seed=2027):
    for shape, noise in ("moons", 0.5), ("circles", 0.5), ("spirals", 0.25), ("blobs", 1.5):
        yield f"{shape}, RBF", Problem(*generate(shape, count, noise, seed), kernel=RBF(gamma=0.5))
    yield "20 features, RBF", Problem(*clouds(count, 20, seed), kernel=RBF(gamma=0.05))
    for shape, noise in ("moons", 0.5), ("blobs", 1.5):
        yield f"{shape}, linear", Problem(*generate(shape, count, noise, seed), kernel=Linear())


def ratio(problem, repeats):
    options = (
        {"kernel": "rbf", "gamma": problem.kernel.gamma}
        if isinstance(problem.kernel, RBF)
        else {"kernel": "linear"}
    )
    peer, results = SVC(C=problem.C, tol=2e-3, **options), []
    theirs = best_seconds(lambda: peer.fit(problem.X, problem.y), repeats)
    ours = best_seconds(
        lambda: results.append(
            solve(Problem(problem.X, problem.y, problem.C, problem.kernel), algorithm="libsvm")
        ),
        repeats,
    )
    weights = peer.dual_coef_[0]
    objective = (
        np.abs(weights).sum()
        - weights @ (peer.decision_function(peer.support_vectors_) - peer.intercept_) / 2
    )
    assert results[0].ending == "optimal"
    assert abs(results[0].dual / objective - 1) < 1e-4
    return theirs / ours


def main(sizes=(200, 1000, 2000, 5000, 20000)):
    print("SVC's time over ours; above 1, ours is faster")
    columns = [
        {name: ratio(problem, 2 if count > 5000 else 5) for name, problem in problems(count)}
        for count in sizes
    ]
    print(f"{'points':<18}" + "".join(f"{count:>8,}" for count in sizes))
    for name in columns[0]:
        print(f"{name:<18}" + "".join(f"{column[name]:>8.1f}" for column in columns))


if __name__ == "__main__":
    main()

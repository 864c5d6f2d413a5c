"""The whole window's frame, beside scikit-learn refitting and matplotlib redrawing the same points."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.svm import SVC

from tests.benchmarks.timing import median_seconds, moons, window_on


def peer_frame(document):
    """One plot of the data plot's size: a shaded field, three level curves and the points."""
    X, y = document.points.X, document.points.y
    canvas = FigureCanvasAgg(Figure(figsize=(9, 5), dpi=100))
    axes = canvas.figure.add_subplot()
    xs, ys = np.meshgrid(np.linspace(-4, 4, 100), np.linspace(-3, 3, 100))

    def frame():
        model = SVC(C=document.settings.C, gamma=document.settings.gamma, tol=2e-3).fit(X, y)
        f = model.decision_function(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
        axes.clear()
        axes.imshow(f, extent=(-4, 4, -3, 3), origin="lower")
        axes.contour(xs, ys, f, levels=[-1, 0, 1])
        axes.scatter(X[:, 0], X[:, 1], c=y)
        canvas.draw()

    return median_seconds(frame, 15)


def main():
    document = moons(300)
    peer = peer_frame(document)
    with window_on(document) as (window, paint):
        window.go_to(100)
        ours = median_seconds(lambda: (window.player.move(1), paint()), 100)
    print(f"300 points, RBF: {ours * 1e3:.1f} ms a frame; the peer {peer * 1e3:.1f} ms; {peer / ours:.1f}x")


if __name__ == "__main__":
    main()

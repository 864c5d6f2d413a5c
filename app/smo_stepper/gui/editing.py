"""The tools that build a point set, and the edits that the gestures ask for."""

import numpy as np
from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QButtonGroup, QWidget

from smo_core.arguments import Floats
from smo_stepper.document import edits
from smo_stepper.gui.commands import Command, Entry
from smo_stepper.gui.widgets import button, label
from smo_stepper.gui.workspace import Workspace
from smo_stepper.i18n import tr
from smo_stepper.views.data_plot import DataPlot
from smo_stepper.views.view import row


class Editing(QWidget):
    def __init__(self, workspace: Workspace, data_plot: DataPlot) -> None:
        super().__init__()
        self._workspace = workspace
        self.classes = {
            1: button("● +1", tip=tr("A click adds a point of class +1; a right click, of the other class")),
            -1: button("■ −1", tip=tr("A click adds a point of class −1; a right click, of the other class")),
        }
        group = QButtonGroup(self)
        for each in self.classes.values():
            each.setCheckable(True)
            group.addButton(each)
        self.classes[1].setChecked(True)
        self.setLayout(row(label(tr("A click adds")), *self.classes.values(), spacing=4))
        gestures = data_plot.gestures
        gestures.began.connect(workspace.begin_gesture)
        gestures.add.connect(self._add)
        gestures.move.connect(self._move)
        workspace.renumbered.connect(gestures.cancel)

    def commands(self) -> list[Entry]:
        undo, focus, key = self._workspace.undo, self._workspace.focus, QKeySequence.StandardKey
        return [
            Command(tr("Undo"), undo.undo, [key.Undo], enabled=undo.canUndo),
            Command(tr("Redo"), undo.redo, [key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"], enabled=undo.canRedo),
            None,
            Command(
                tr("Select All"),
                lambda: focus.select(range(len(self._workspace.document.points))),
                [key.SelectAll],
            ),
            Command(tr("Delete"), self._delete, ["Del", "Backspace"], enabled=lambda: bool(focus.selection)),
        ]

    def _add(self, places: Floats, other_class: bool) -> None:
        document, label = self._workspace.document, 1 if self.classes[1].isChecked() != other_class else -1
        try:
            points = edits.added(document.points, places, np.full(len(places), label))
        except ValueError as error:
            self._workspace.complain(str(error))
        else:
            self._workspace.change(document.with_points(points), tr("Add a point"), in_gesture=True)

    def _move(self, rows: list[int], places: Floats) -> None:
        document = self._workspace.document
        self._workspace.change(
            document.with_points(edits.moved(document.points, rows, places)),
            tr("Move points"),
            in_gesture=True,
        )

    def _delete(self) -> None:
        document = self._workspace.document
        points = edits.removed(document.points, self._workspace.focus.selection)
        self._workspace.change(document.with_points(points), tr("Delete points"))

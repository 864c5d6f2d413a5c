"""The mouse on the data plot, turned into intentions."""

import math
from dataclasses import dataclass

import numpy as np
from PyQt6.QtCore import QEvent, QObject, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent

from smo_core.arguments import Floats
from smo_stepper.views.focus import Focus
from smo_stepper.views.marks import Mapping, Window
from smo_stepper.views.plot import Plot
from smo_stepper.views.viewport import Viewport

DRAG_PIXELS = 4
PRESSES = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick


@dataclass
class Press:
    pixels: Floats
    mapping: Mapping
    places: Floats
    row: int | None
    other_class: bool
    extends: bool
    dragging: bool = False


class Gestures(QObject):
    began = pyqtSignal()  # all edits until the next one are a single undo
    add = pyqtSignal(object, bool)  # places, and whether of the other class
    move = pyqtSignal(object, object)  # rows, and their new places
    view_changed = pyqtSignal()

    def __init__(self, plot: Plot, viewport: Viewport, focus: Focus) -> None:
        super().__init__(plot)
        self._plot, self._viewport, self._focus = plot, viewport, focus
        self._press: Press | None = None
        self.places: Floats = np.empty((0, 2))
        self.editable = True
        self.box: Window | None = None  # of a selection being dragged out
        plot.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        plot.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QWheelEvent):
            self._zoom(self._plot.pixels_at(event.position()), 1.0015 ** event.angleDelta().y())
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(self._plot.pixels_at(event.position()), max(0.1, 1 + event.value()))
        elif isinstance(event, QMouseEvent) and event.type() in PRESSES:
            self._pressed(event)
        elif isinstance(event, QMouseEvent) and self._press:
            press, pixels = self._press, self._plot.pixels_at(event.position())
            if event.type() == QEvent.Type.MouseMove:
                self._dragged(press, pixels)
            else:
                self._press = None
                self._released(press)
        else:
            return False
        return True

    def cancel(self) -> None:
        """The points were numbered anew under a held button."""
        self._press = self.box = None

    def _zoom(self, pixels: Floats, factor: float) -> None:
        if self._press is None:
            self._viewport.zoom(self._plot.mapping, pixels, factor)
            self.view_changed.emit()

    def _pressed(self, event: QMouseEvent) -> None:
        pixels, keys = self._plot.pixels_at(event.position()), event.modifiers()
        if not self._plot.holds(pixels) or event.button() not in (
            Qt.MouseButton.LeftButton,
            Qt.MouseButton.RightButton,
        ):
            return
        other = event.button() == Qt.MouseButton.RightButton or Qt.KeyboardModifier.AltModifier in keys
        row = None if other else self._plot.nearest(self.places, pixels)
        press = Press(
            pixels, self._plot.mapping, self.places, row, other, Qt.KeyboardModifier.ShiftModifier in keys
        )
        self._press = press
        self._plot.setFocus()
        self.began.emit()
        if row is not None and press.extends:
            self._focus.select(self._focus.selection ^ {row})
        elif row is not None and row not in self._focus.selection:
            self._focus.select({row})

    def _dragged(self, press: Press, pixels: Floats) -> None:
        way = pixels - press.pixels
        press.dragging |= math.hypot(*way) >= DRAG_PIXELS
        if not press.dragging:
            return
        if press.row in self._focus.selection and self.editable:
            rows = sorted(self._focus.selection)
            goal = self._rounded(press.places[press.row] + way / press.mapping.pixels_per_unit)
            self.move.emit(rows, press.places[rows] - press.places[press.row] + goal)
        elif press.extends:
            corners = np.sort(press.mapping.data([press.pixels, pixels]), axis=0)
            self.box = Window(*corners.T.ravel())
            self.view_changed.emit()
        else:
            self._viewport.pan(press.mapping, way)
            self.view_changed.emit()

    def _released(self, press: Press) -> None:
        if self.box:
            inside = (np.abs(self.places - self.box.centre) <= self.box.size / 2).all(axis=1)
            self.box = None
            self._focus.select(np.flatnonzero(inside).tolist())
            self.view_changed.emit()
        elif press.dragging or press.extends:
            return
        elif press.row is not None:
            self._focus.select({press.row})
        elif self._focus.selection and not press.other_class:
            self._focus.select(())
        elif self.editable:
            self.add.emit(self._rounded(press.mapping.data(press.pixels))[None], press.other_class)

    def _rounded(self, place: Floats) -> Floats:
        """No more digits than a pixel can tell, so that the numbers stay fit for working by hand."""
        digits = np.ceil(np.log10(np.abs(self._plot.mapping.pixels_per_unit))).astype(int).tolist()
        return np.array([round(x, count) + 0.0 for x, count in zip(place.tolist(), digits, strict=True)])

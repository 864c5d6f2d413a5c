"""The open Document and its undo history. Every change to it goes through here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QUndoCommand, QUndoStack

from smo_stepper.document.cursor import END, START, Cursor
from smo_stepper.document.model import Document
from smo_stepper.gui.player import Player
from smo_stepper.i18n import tr
from smo_stepper.views.focus import Focus


class Notice(NamedTuple):
    text: str
    offers: tuple[tuple[str, Callable[[], object]], ...] = ()
    problem: bool = False
    fleeting: bool = False  # stale as soon as the cursor moves


class Workspace(QObject):
    changed = pyqtSignal()
    replaced = pyqtSignal()  # by quite other points, which need a new view of the plane
    renumbered = pyqtSignal()
    noticed = pyqtSignal(object)  # a Notice, or None to take the last one away

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.player = Player(self)
        self.focus = Focus(self)
        self.undo = QUndoStack(self)
        self.undo.setUndoLimit(200)
        self._gestures = 0

    @property
    def document(self) -> Document:
        return self.player.recording.document

    def begin_gesture(self) -> None:
        self._gestures += 1

    def open(self, document: Document, cursor: Cursor = START) -> None:
        self.undo.push(_Change(self, document, cursor, tr("Open"), replaces=True))

    def change(
        self, document: Document, what: str, *, in_gesture: bool = False, replaces: bool = False
    ) -> None:
        """Restart the run on the changed document. At the end the cursor stays there, so the solution
        follows.
        """
        cursor = self.player.wanted
        gesture = self._gestures if in_gesture else -1
        self.undo.push(
            _Change(self, document, END if cursor == END else START, what, gesture, replaces=replaces)
        )
        if cursor not in (START, END):
            self.noticed.emit(Notice(tr("Restarted"), ((tr("Undo"), self.undo.undo),), fleeting=True))

    def adjust(self, *, in_gesture: bool = False, **settings: Any) -> None:
        """Change settings, or say why not."""
        try:
            document = self.document.with_settings(**settings)
        except ValueError as error:
            self.complain(str(error))
            return
        if document.settings != self.document.settings:
            self.change(document, tr("Change a setting"), in_gesture=in_gesture)

    def complain(self, text: str) -> None:
        self.changed.emit()  # the controls go back to the values in force
        self.noticed.emit(Notice(text, problem=True))

    def put(self, document: Document, cursor: Cursor, *, replaces: bool, quietly: bool = False) -> None:
        """Make this the open document, leaving the undo history as it is."""
        if replaces or len(document.points) < len(self.document.points):
            self.focus.forget()
            self.renumbered.emit()
        if not quietly:
            self.noticed.emit(None)
        self.player.load(document, cursor)
        if replaces:
            self.replaced.emit()
        self.changed.emit()


class _Change(QUndoCommand):
    def __init__(
        self,
        workspace: Workspace,
        document: Document,
        cursor: Cursor,
        what: str,
        gesture: int = -1,
        *,
        replaces: bool,
    ) -> None:
        super().__init__(what)
        self._workspace, self._gesture, self._replaces = workspace, gesture, replaces
        self._before = workspace.document, workspace.player.wanted
        self._after = document, cursor

    def id(self) -> int:
        return self._gesture

    def mergeWith(self, other: QUndoCommand | None) -> bool:
        assert isinstance(other, _Change)
        self._after = other._after
        return True

    def redo(self) -> None:
        stack = self._workspace.undo
        last = stack.command(stack.index() - 1)
        continues = self._gesture >= 0 and last is not None and last.id() == self._gesture
        self._workspace.put(*self._after, replaces=self._replaces, quietly=continues)

    def undo(self) -> None:
        self._after = self._after[0], self._workspace.player.wanted
        self._workspace.focus.forget()
        self._workspace.put(*self._before, replaces=self._replaces)

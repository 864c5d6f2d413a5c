"""The File menu's work."""

from pathlib import Path

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QFileDialog, QWidget

from smo_stepper.document.model import Document
from smo_stepper.document.sources import bundled_sets, open_source
from smo_stepper.gui.commands import Command, Entry
from smo_stepper.gui.workspace import Workspace
from smo_stepper.i18n import tr


class Files(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def commands(self) -> list[Entry]:
        return [
            Command(tr("New"), lambda: self._workspace.open(Document()), [QKeySequence.StandardKey.New]),
            Command(tr("Open…"), self._ask_to_open, [QKeySequence.StandardKey.Open]),
        ]

    def open_bundled(self, name: str) -> None:
        self._workspace.open(bundled_sets()[name].open())

    def _ask_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, tr("Open"))[0]:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        try:
            self._workspace.open(open_source(str(path)))
        except ValueError as error:
            self._workspace.complain(str(error))

"""What the user is pointing at. One Focus is shared by all views, which is what links them."""

from collections.abc import Iterable

from PyQt6.QtCore import QObject, pyqtSignal


class Focus(QObject):
    changed = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.hovered: int | None = None
        self.selection: frozenset[int] = frozenset()
        self.symbol = ""  # of a formula

    @property
    def rows(self) -> list[int]:
        """Every point to be marked."""
        return sorted(self.selection if self.hovered is None else self.selection | {self.hovered})

    @property
    def subject(self) -> int | None:
        """The one point to be described."""
        return (
            next(iter(self.selection)) if self.hovered is None and len(self.selection) == 1 else self.hovered
        )

    def hover(self, row: int | None, symbol: str = "") -> None:
        if (row, symbol) != (self.hovered, self.symbol):
            self.hovered, self.symbol = row, symbol
            self.changed.emit()

    def select(self, rows: Iterable[int]) -> None:
        if (selection := frozenset(rows)) != self.selection:
            self.selection = selection
            self.changed.emit()

    def click(self, row: int | None) -> None:
        self.select(() if row is None else (row,))

    def forget(self) -> None:
        """For when the points are numbered anew. Silent, since the views still hold the old ones."""
        self.hovered, self.selection = None, frozenset()

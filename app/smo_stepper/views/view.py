"""What every view has in common."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from smo_stepper.document.model import Document
from smo_stepper.explain.frame import Blank, Frame, Shown
from smo_stepper.views.focus import Focus
from smo_stepper.views.look import Look


class View(QWidget):
    """Subclasses fill in the `show_…` methods and `restyle`. A hidden view does no work until it is shown."""

    glides = False  # whether it wants the blended frames between two true ones

    def __init__(self, focus: Focus, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.focus = focus
        self.frame: Shown = Blank(Document(), "")
        self.look = Look()
        self._styled: Look | None = None
        focus.changed.connect(self._refocus)

    def draw(self, frame: Shown, look: Look) -> None:
        self.frame, self.look = frame, look
        self.redraw()

    def redraw(self) -> None:
        if not self.isVisible():
            return
        if self.look != self._styled:
            self._styled = self.look
            self.restyle()
        if isinstance(self.frame, Frame):
            self.show_frame(self.frame)
        else:
            self.show_blank(self.frame)
        self.show_focus()

    def restyle(self) -> None:
        """The Look has changed."""

    def show_frame(self, frame: Frame) -> None:
        raise NotImplementedError

    def show_blank(self, blank: Blank) -> None:
        raise NotImplementedError

    def show_focus(self) -> None:
        """Mark what is hovered and selected."""

    def _refocus(self) -> None:
        if self.isVisible():
            self.show_focus()

    def showEvent(self, event: QShowEvent | None) -> None:
        self.redraw()


Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def column(*parts: Part, margins: tuple[int, int] = (0, 0), spacing: int = 4) -> QBoxLayout:
    """Parts from top to bottom. A pair gives a part's stretch, and None is a gap that stretches."""
    return _filled(QVBoxLayout(), parts, margins, spacing)


def row(*parts: Part, margins: tuple[int, int] = (0, 0), spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margins, spacing)


def _filled(
    layout: QBoxLayout, parts: tuple[Part, ...], margins: tuple[int, int], spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def card(content: QWidget | QLayout, name: str = "card") -> QWidget:
    """A panel with the style sheet's background of that name."""
    panel = QWidget()
    panel.setObjectName(name)
    panel.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    panel.setLayout(column((content, 1), margins=(10, 6)))
    return panel

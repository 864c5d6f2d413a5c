"""The main window. It only composes."""

import traceback

from PyQt6.QtCore import QByteArray, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QIcon, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QAbstractButton, QMainWindow, QSplitter, QWidget

from smo_core.arguments import whole
from smo_stepper.document.cursor import Cursor
from smo_stepper.document.sources import Opened
from smo_stepper.explain.frame import Blank, Shown
from smo_stepper.gui.advice import Advice
from smo_stepper.gui.appearance import ICONS, Appearance, preferences
from smo_stepper.gui.by_hand import ByHand
from smo_stepper.gui.commands import Command, Entry, fill
from smo_stepper.gui.compare import CompareWindow
from smo_stepper.gui.controls import Controls
from smo_stepper.gui.editing import Editing
from smo_stepper.gui.files import Files
from smo_stepper.gui.notice import NoticeBar
from smo_stepper.gui.start_editor import StartEditor
from smo_stepper.gui.step_commands import copy_commands, next_menu
from smo_stepper.gui.transport import Transport
from smo_stepper.gui.view_menu import show_tab, view_commands
from smo_stepper.gui.widgets import button, label, plain_tabs
from smo_stepper.gui.workspace import Notice, Workspace
from smo_stepper.i18n import tr
from smo_stepper.views.code_view import CodeView
from smo_stepper.views.error_bars import ErrorBars
from smo_stepper.views.kkt_plot import KKTPlot
from smo_stepper.views.log_table import LogTable
from smo_stepper.views.progress import ProgressPlot
from smo_stepper.views.readout_lines import StatusLine, Strip
from smo_stepper.views.scene import Scene
from smo_stepper.views.step_panel import StepPanel
from smo_stepper.views.view import View, card, column, row

WISHED_SIZE = QSize(1440, 860)


class MainWindow(QMainWindow):
    closed = pyqtSignal()

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(ICONS / "app.svg")))
        self.appearance = Appearance(self)
        self.workspace = workspace = Workspace(self)
        self.player = workspace.player
        self.files = Files(workspace, self.appearance, self)
        Advice(workspace, self.files)

        self.scene = Scene(workspace.focus)
        self.data_plot = self.scene.plane
        self.error_bars = ErrorBars(workspace.focus)
        self.step_panel = StepPanel(workspace.focus)
        self.progress = ProgressPlot(workspace.focus)
        self.code = CodeView(workspace.focus)
        self.kkt = KKTPlot(workspace.focus)
        self.start_editor = StartEditor(workspace)
        self.points_table = self.start_editor.points
        self.log = LogTable(workspace.focus)
        self.strip = Strip(workspace.focus)
        self.status = StatusLine(workspace.focus)
        self.transport = Transport(self.player, workspace.focus, next_menu(workspace, self.appearance))
        self.controls = Controls(workspace, self.appearance, self.files)
        self.editing = Editing(workspace, self.appearance, self.data_plot)
        self.by_hand = ByHand(workspace, self.appearance, self)

        self._arrange()
        self._add_menus()
        self._connect()
        self._restore_layout()
        self._restyle()
        workspace.begin(opened)
        self.files.recovery.offer()
        self.data_plot.plot.setFocus()

    def go_to(self, step: int) -> None:
        """Show the end of this step, without animation. Past the last step comes the run's End."""
        self.player.recording.extend(until=whole("step", step, 0))
        self.player.seek(Cursor(int(step)))

    def _arrange(self) -> None:
        tabs = self.step_panel, self.code, self.kkt, self.progress, self.start_editor, self.log
        self.tabs = plain_tabs({view.accessibleName(): view for view in tabs})
        self.margin_view = button(
            tr("Margin view"),
            lambda: self.appearance.toggle_overlay("margin view"),
            tr("Show the points by their f(x) (M)"),
        )
        self.margin_view.setCheckable(True)
        heading = row(label(self.scene.accessibleName(), "heading"), self.margin_view, None, self.editing)
        self._error_card, self._side_card = card(self.error_bars), card(self.tabs)
        left = _splitter(
            Qt.Orientation.Vertical,
            (card(column(heading, (self.scene, 1))), 415),
            (self._error_card, 145),
        )
        self.notice = NoticeBar(holder := QWidget())
        holder.setLayout(column(left))
        across = _splitter(Qt.Orientation.Horizontal, (holder, 780), (self._side_card, 490))
        self._splitters = {"left": left, "across": across}
        centre = QWidget()
        bottom = card(column(self.strip, self.transport, self.status, spacing=2), "bar")
        centre.setLayout(
            column(card(self.controls, "bar"), (column(across, margins=(6, 0)), 1), bottom, spacing=6)
        )
        self.setCentralWidget(centre)
        self._views: list[View] = [
            self.scene,
            self.error_bars,
            *tabs,
            self.strip,
            self.status,
            self.transport,
        ]

    def _add_menus(self) -> None:
        self.menus: dict[str, list[Entry]] = {
            tr("&File"): [
                *self.files.commands(),
                None,
                Command(tr("Quit"), self.close, [QKeySequence.StandardKey.Quit, "Ctrl+Q"]),
            ],
            tr("&Edit"): [
                *self.editing.commands(),
                None,
                *copy_commands(self.workspace, self.appearance),
                None,
                Command(tr("Settings…"), self.controls.show_more, ["Ctrl+,"]),
            ],
            tr("&Run"): [
                *self.transport.commands(),
                None,
                *self.by_hand.commands(),
                None,
                Command(tr("Compare Side by Side…"), lambda: self._compare(race=False), ["Ctrl+K"]),
                Command(tr("Race the Algorithms…"), lambda: self._compare(race=True), ["Ctrl+R"]),
            ],
            tr("&View"): view_commands(
                self.workspace,
                self.appearance,
                self.scene,
                self.tabs,
                {tr("Error Cache"): self._error_card, tr("Side Panel"): self._side_card},
            ),
        }
        bar = self.menuBar()
        assert bar is not None
        for title, entries in self.menus.items():
            if menu := bar.addMenu(title):
                fill(menu, entries, self)

    def _connect(self) -> None:
        self.player.shown.connect(self._draw)
        self.player.glided.connect(self._glide)
        self.player.sought.connect(self.notice.cursor_moved)
        self.appearance.changed.connect(self._restyle)
        self.workspace.noticed.connect(self.notice.post)
        self.workspace.replaced.connect(self.scene.fit)
        self.workspace.changed.connect(self._retitle)
        self.points_table.typed.connect(self.editing.typed)
        self.editing.tools["pick"].toggled.connect(self.by_hand.set_picking)
        self.step_panel.remedy_wanted.connect(self._remedy)
        self.editing.type_point.connect(self._type_point)
        self.step_panel.phase_chosen.connect(self.player.seek_phase)
        for view in self.progress, self.log:
            view.step_chosen.connect(lambda step: self.player.seek(Cursor(step)))

    def _remedy(self, remedy: str) -> None:
        if remedy == "platt":
            self.by_hand.finish_with_platt()
        else:
            self.workspace.adjust(standardize=True)

    def _compare(self, *, race: bool) -> None:
        self.player.pause()
        CompareWindow(self, self.appearance, self.workspace.document, race=race).show()

    def _type_point(self, row: int) -> None:
        show_tab(self.tabs, self.tabs.indexOf(self.start_editor))
        self.points_table.type_into(row)

    def _draw(self, frame: Shown) -> None:
        flat = len(frame.points.features) == 2
        self.margin_view.setEnabled(flat)
        self.margin_view.setChecked(not flat or "margin view" in self.appearance.look.overlays)
        self.editing.allow_drawing(not self.margin_view.isChecked() or isinstance(frame, Blank))
        for view in self._views:
            view.draw(frame, self.appearance.look)

    def _glide(self, frame: Shown) -> None:
        for view in self._views:
            if view.glides:
                view.draw(frame, self.appearance.look)

    def _restyle(self) -> None:
        self.player.animated = self.appearance.choices["animated"]
        self._draw(self.player.frame)

    def _retitle(self) -> None:
        title = self.workspace.title
        self.setWindowTitle(
            f"{tr('{title} (edited)', title=title) if self.workspace.unsaved else title} — SMO Stepper"
        )

    def _restore_layout(self) -> None:
        if screen := self.screen():
            self.resize(WISHED_SIZE.boundedTo(screen.availableSize()))
            if self.size() != WISHED_SIZE:  # only the window manager knows how much its title bar takes
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreGeometry(preferences().value("layout/window", QByteArray(), QByteArray))
        for name, splitter in self._splitters.items():
            splitter.restoreState(preferences().value(f"layout/{name}", QByteArray(), QByteArray))

    def report_fault(self, error: BaseException) -> None:
        traceback.print_exception(error)
        self.player.stop()
        self.files.recovery.keep()
        text = tr(
            "Something went wrong inside SMO Stepper; your work is still here. {error}", error=repr(error)
        )
        self.notice.post(Notice(text, problem=True))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """Space is the transport's, so Enter presses the button in focus."""
        assert event is not None
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QAbstractButton):
            focused.click()
        elif event.key() == Qt.Key.Key_Escape:
            if not self.by_hand.cancel():
                self.workspace.focus.select(())
            self.notice.post(None)

    def closeEvent(self, event: QCloseEvent | None) -> None:
        if event and not self.files.may_discard():
            event.ignore()
            return
        self.files.errand.cancel()
        self.files.recovery.close()
        self.player.stop()
        preferences().setValue("layout/window", self.saveGeometry())
        for name, splitter in self._splitters.items():
            preferences().setValue(f"layout/{name}", splitter.saveState())
        self.closed.emit()


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """The parts share the room in the given proportions."""
    splitter = QSplitter(orientation)
    splitter.setHandleWidth(6)
    splitter.setChildrenCollapsible(False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([10 * share for _, share in parts])
    return splitter

"""The View menu."""

from PyQt6.QtWidgets import QTabWidget, QWidget

from smo_stepper.explain.listings import KERNEL_TABLE_POINTS
from smo_stepper.explain.notation import NOTATIONS
from smo_stepper.gui.appearance import Appearance
from smo_stepper.gui.commands import Command, Entry, Submenu
from smo_stepper.gui.workspace import Workspace
from smo_stepper.i18n import tr
from smo_stepper.views.scene import Scene


def view_commands(
    workspace: Workspace, appearance: Appearance, scene: Scene, tabs: QTabWidget, panels: dict[str, QWidget]
) -> list[Entry]:
    choices, choose, overlay = appearance.choices, appearance.choose, appearance.overlay_command

    def options(text: str, what: str, values: dict[str, str]) -> Submenu:
        def option(value: str) -> Command:
            return Command(
                values[value], lambda: choose(**{what: value}), checked=lambda: choices[what] == value
            )

        return Submenu(text, lambda: map(option, values))

    def panel(text: str, widget: QWidget) -> Command:
        return Command(
            text, lambda: widget.setVisible(widget.isHidden()), checked=lambda: not widget.isHidden()
        )

    def tab(index: int) -> Command:
        return Command(tabs.tabText(index), lambda: show_tab(tabs, index), [f"Ctrl+{index + 1}"])

    kernel_table = overlay(
        tr("Kernel Table (up to {n} points)", n=KERNEL_TABLE_POINTS), "kernel table", ["K"]
    )
    return [
        Command(tr("Fit the Points"), scene.fit, ["F"]),
        Command(tr("Zoom In"), lambda: scene.plane.zoom(1.4), ["+", "="]),
        Command(tr("Zoom Out"), lambda: scene.plane.zoom(1 / 1.4), ["-"]),
        overlay(tr("Margin View"), "margin view", ["M"]),
        kernel_table._replace(enabled=lambda: len(workspace.document.points) <= KERNEL_TABLE_POINTS),
        None,
        *map(tab, range(tabs.count())),
        None,
        *(panel(text, widget) for text, widget in panels.items()),
        None,
        Command(
            tr("Animate"),
            lambda: choose(animated=not choices["animated"]),
            checked=lambda: choices["animated"],
        ),
        options(tr("Notation"), "notation", {name: each.title for name, each in NOTATIONS.items()}),
        options(
            tr("Theme"), "theme", {"system": tr("As the System"), "light": tr("Light"), "dark": tr("Dark")}
        ),
    ]


def show_tab(tabs: QTabWidget, index: int) -> None:
    if card := tabs.parentWidget():
        card.show()
    tabs.setCurrentIndex(index)

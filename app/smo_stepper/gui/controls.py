"""The bar of controls for the data set, the kernel and C, and the rarer settings behind a button."""

import math

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QWidget

from smo_stepper.document.settings import Settings
from smo_stepper.document.sources import bundled_sets
from smo_stepper.explain.notation import NOTATIONS
from smo_stepper.gui.appearance import Appearance
from smo_stepper.gui.files import Files
from smo_stepper.gui.widgets import Choice, NumberField, Slider, button, label
from smo_stepper.gui.workspace import Workspace
from smo_stepper.i18n import tr
from smo_stepper.views.text import tooltip
from smo_stepper.views.view import card, row

NOTCHES = 40  # of the C slider, to a factor of ten
DECADES = 3  # on either side of C = 1


class Controls(QWidget):
    def __init__(self, workspace: Workspace, appearance: Appearance, files: Files) -> None:
        super().__init__()
        self._workspace = workspace
        self._soft_C = Settings.C  # to go back to from a hard margin
        self.fields: dict[str, NumberField] = {}
        self.data = Choice(tr("Data set"), {name: tr(entry.title) for name, entry in bundled_sets().items()})
        for index, entry in enumerate(bundled_sets().values()):
            self.data.setItemData(index, tooltip(tr(entry.teaches)), Qt.ItemDataRole.ToolTipRole)
        self.data.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.data.setMinimumContentsLength(14)
        self.data.chosen.connect(files.open_bundled)
        kernels = {
            "linear": tr("Linear"),
            "poly": tr("Polynomial"),
            "rbf": tr("RBF"),
            "sigmoid": tr("Sigmoid"),
        }
        self.kernel = Choice(tr("Kernel"), kernels)
        self.kernel.chosen.connect(lambda kernel: workspace.adjust(kernel=kernel))
        self.C_slider = Slider(tr("C, on a log scale"))
        self.C_slider.setRange(-DECADES * NOTCHES, DECADES * NOTCHES)
        self.C_slider.setToolTip(tr("The price of a point inside the margin, and the upper bound on every α"))
        self.C_slider.sliderPressed.connect(workspace.begin_gesture)
        self.C_slider.moved.connect(self._slide_C)
        self.hard_margin = QCheckBox(tr("Hard margin"))
        self.hard_margin.setToolTip(tr("C = ∞: no point may lie inside the margin"))
        self.hard_margin.clicked.connect(lambda on: workspace.adjust(C=math.inf if on else self._soft_C))
        self._names: dict[str, QLabel] = {
            "gamma": label("γ"),
            "degree": label(tr("degree")),
            "coef0": label("coef0"),
        }
        parameters = [
            part
            for name, caption in self._names.items()
            for part in (caption, self._field(name, 36 if name == "degree" else 54, whole=name == "degree"))
        ]
        self.more = button(tr("Settings"), self.show_more)
        self.popup = self._popup(appearance)
        self.setLayout(
            row(
                label(tr("Data")), self.data, label(" C"), self.C_slider, self._field("C"), self.hard_margin,
                label(" " + tr("Kernel")), self.kernel, *parameters, None, self.more,
            )
        )  # fmt: skip
        workspace.changed.connect(self._show_settings)

    def _field(self, name: str, width: int = 64, *, whole: bool = False) -> NumberField:
        field = self.fields[name] = NumberField(name, width, whole=whole)
        field.entered.connect(lambda value: self._workspace.adjust(**{name: value}))
        field.refused.connect(self._workspace.complain)
        return field

    def _popup(self, appearance: Appearance) -> QWidget:
        self.first_row = Choice(tr("Number the points from"), {0: "0", 1: "1"})
        self.first_row.show_value(appearance.look.notation.first_row)
        self.first_row.chosen.connect(lambda first: appearance.choose(first_row=first))
        self.notation = Choice(tr("Notation"), {name: each.title for name, each in NOTATIONS.items()})
        self.notation.chosen.connect(lambda name: appearance.choose(notation=name))
        self.notation.show_value(appearance.look.notation.id)
        appearance.changed.connect(lambda: self.notation.show_value(appearance.look.notation.id))
        form = QFormLayout()
        form.addRow(label(tr("Tolerance, tol")), self._field("tol", 90))
        form.addRow(label(tr("Random seed")), self._field("seed", 90, whole=True))
        form.addRow(label(tr("Step limit")), self._field("max_steps", 90, whole=True))
        form.addRow(label(self.notation.accessibleName()), self.notation)
        form.addRow(label(self.first_row.accessibleName()), self.first_row)
        popup = card(form)
        popup.setParent(self, Qt.WindowType.Popup)
        return popup

    def show_more(self) -> None:
        self.popup.adjustSize()
        self.popup.move(
            self.more.mapToGlobal(QPoint(self.more.width() - self.popup.width(), self.more.height() + 4))
        )
        self.popup.show()
        self.fields["tol"].setFocus()

    def _slide_C(self, notch: int) -> None:
        self._workspace.adjust(
            C=float(f"{10 ** (notch / NOTCHES):.3g}"), in_gesture=self.C_slider.isSliderDown()
        )

    def _show_settings(self) -> None:
        document = self._workspace.document
        settings, hard = document.settings, document.settings.C == math.inf
        self._soft_C = self._soft_C if hard else settings.C
        title = self._workspace.title
        self.data.setPlaceholderText(title)
        self.data.setCurrentIndex(self.data.findText(title))
        self.kernel.show_value(settings.kernel)
        self.hard_margin.setChecked(hard)
        self.C_slider.setValue(self.C_slider.maximum() if hard else round(NOTCHES * math.log10(settings.C)))
        for name, field in self.fields.items():
            field.show_value(getattr(settings, name))
        for name, caption in self._names.items():
            caption.setVisible(name in settings.kernel_parameters)
            self.fields[name].setVisible(name in settings.kernel_parameters)

"""This step, in words."""

from smo_stepper.explain import endings, readouts
from smo_stepper.explain.frame import Blank, Frame
from smo_stepper.explain.numbers import number
from smo_stepper.i18n import tr
from smo_stepper.views.focus import Focus
from smo_stepper.views.text import Prose
from smo_stepper.views.view import View, column


class StepPanel(View):
    def __init__(self, focus: Focus) -> None:
        super().__init__(focus, tr("This step"))
        self.prose = Prose(self.accessibleName())
        self.setLayout(column(self.prose))

    def show_blank(self, blank: Blank) -> None:
        self.prose.say([blank.hint], self.look)

    def show_frame(self, frame: Frame) -> None:
        notation = self.look.notation
        if frame.end:
            self.prose.say(
                endings.ending(frame.end, frame.state, notation),
                self.look,
                heading=endings.headline(frame.end),
            )
        elif frame.step:
            lines = [f"{r.name} = {r.value}: {r.meaning}." for r in readouts.strip(frame, notation)]
            self.prose.say([*lines, tr("W rose by {gain}.", gain=number(frame.step.gain))], self.look)
        else:
            self.prose.say(
                endings.opening(notation), self.look, heading=frame.document.title, aside=frame.document.notes
            )

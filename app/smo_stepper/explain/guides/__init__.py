"""For each algorithm, how it chooses pairs: its sentences, its story and its pseudo-code."""

from smo_stepper.explain.frame import Frame
from smo_stepper.explain.guides.given import GivenGuide
from smo_stepper.explain.guides.guide import Guide
from smo_stepper.explain.guides.platt import PlattGuide
from smo_stepper.explain.guides.textbook import MliaGuide, SimplifiedGuide
from smo_stepper.explain.guides.working_set import LibsvmGuide, MaxViolatingGuide

GUIDES: dict[str, Guide] = {
    "platt": PlattGuide(),
    "mlia": MliaGuide(),
    "simplified": SimplifiedGuide(),
    "max-violating": MaxViolatingGuide(),
    "libsvm": LibsvmGuide(),
}


def guide_for(frame: Frame) -> Guide:
    if frame.step and frame.step.why in ("by-hand", "stored"):
        return GivenGuide()
    return GUIDES[frame.algorithm]

"""For each algorithm, how it chooses pairs: its sentences, its story and its pseudo-code."""

from smo_stepper.explain.frame import Frame
from smo_stepper.explain.guides.given import GivenGuide
from smo_stepper.explain.guides.guide import Guide
from smo_stepper.explain.guides.platt import PlattGuide

GUIDES: dict[str, Guide] = {"platt": PlattGuide()}


def guide_for(frame: Frame) -> Guide:
    if frame.step and frame.step.why in ("by-hand", "stored"):
        return GivenGuide()
    return GUIDES[frame.algorithm]

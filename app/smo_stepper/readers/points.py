"""Labelled points, as every reader delivers them."""

from dataclasses import dataclass

from smo_core.arguments import Floats


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: Floats  # −1 or +1
    features: tuple[str, ...]
    classes: tuple[str, str] = ("-1", "+1")  # what the source called −1 and +1

    def __len__(self) -> int:
        return len(self.y)


def unnamed_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{k + 1}" for k in range(count))

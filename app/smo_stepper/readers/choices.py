"""What a person can say about a table, and the question asked when the table does not say it itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    """Columns go by name, or by number from 1. One class alone stands against all the rest."""

    features: tuple[str, ...] = ()
    label: str = ""
    positive: str = ""
    negative: str = ""


NO_CHOICES = Choices()


class Ambiguous(ValueError):
    def __init__(self, message: str, suggestion: Choices) -> None:
        super().__init__(message)
        self.suggestion = suggestion

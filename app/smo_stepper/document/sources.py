"""Where a Document comes from: a bundled set's name, or a file."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from smo_stepper.document.model import Document
from smo_stepper.document.settings import Settings
from smo_stepper.i18n import tr
from smo_stepper.readers import read_points

PACKAGE = Path(__file__).parents[1]
# A wheel holds the sets inside the package; a checkout holds them at its top.
DATASETS = PACKAGE / "datasets" if (PACKAGE / "datasets").is_dir() else PACKAGE.parents[1] / "datasets"
FIRST_SET = "first-steps"


@dataclass(frozen=True)
class BundledSet:
    name: str
    title: str
    teaches: str
    settings: dict[str, Any]

    def open(self) -> Document:
        points = read_points(DATASETS / f"{self.name}.csv")
        return Document(points, Settings(**self.settings), tr(self.title), tr(self.teaches))


@cache
def bundled_sets() -> dict[str, BundledSet]:
    entries = json.loads((DATASETS / "index.json").read_text(encoding="utf-8"))
    return {entry["name"]: BundledSet(**entry) for entry in entries}


def open_source(source: str) -> Document:
    """A file of that name comes before a bundled set. A ValueError names the source and the cause."""
    path = Path(source)
    try:
        if source in bundled_sets() and not path.is_file():
            return bundled_sets()[source].open()
        return Document(read_points(path), title=path.name)
    except FileNotFoundError as error:
        problem = tr("there is no such file or bundled set; `smo-stepper datasets` lists the sets")
        raise ValueError(f"{source}: {problem}") from error
    except OSError as error:
        raise ValueError(f"{source}: {error.strerror}") from error
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from error

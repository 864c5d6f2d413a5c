"""Public data files. They belong to other people, so they live beside the checkout and may be absent."""

from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def shared_file(name):
    path = SHARED_DATA / name
    if not path.is_file():
        pytest.skip(f"../shared/data/{name} is absent: it is other people's data and not part of the project")
    return path

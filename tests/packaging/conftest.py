from pathlib import Path

import pytest


@pytest.fixture
def scripts(monkeypatch):
    """The packaging folder, made importable."""
    folder = Path(__file__).parents[2] / "packaging"
    monkeypatch.syspath_prepend(folder)
    return folder

import pytest

from cardgames_tui.controller import turns


@pytest.fixture
def quick(monkeypatch):
    """Stand-ins move without their usual pause."""
    monkeypatch.setattr(turns, "STAND_IN_PAUSE", 0)

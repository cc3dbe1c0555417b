"""What several folders of tests share."""

from pathlib import Path

PROJECT = Path(__file__).parents[2]
DATA = PROJECT / "tests/data"

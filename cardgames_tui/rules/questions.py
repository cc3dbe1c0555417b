"""Two hands named in one line, as `judge`, `solve` and `puzzle` take them."""

import re
from collections.abc import Sequence

from cardgames_tui.rules.cards import fold

VERSUS = r"vs\.?"


def as_question(arguments: Sequence[str]) -> str:
    """Two arguments are two hands. Any other number are the words of one unquoted question."""
    question = " ".join(arguments)
    if len(arguments) == 2 and not re.search(VERSUS, fold(question)):
        return " vs ".join(arguments)
    return question

"""How the rules say no."""


class Refusal(Exception):
    """A reason id and its details, which `text` turns into a sentence."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Malformed(Refusal):
    """Input that could not be read at all, as against input that the rules forbid."""

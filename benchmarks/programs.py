"""The programs that are measured: this checkout, the one that AGAINST names, and an empty app."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.terminal import Terminal

CARDGAMES = str(Path(sys.executable).with_name("cardgames"))


@dataclass(frozen=True)
class Checkout:
    """A copy of the source, which the installed command runs when PYTHONPATH names it."""

    path: Path
    home_name: str  # each has its own data, which another version might not be able to read

    def start(self, *arguments, home=None):
        home = home or Path(os.environ["CARDGAMES_HOME"], self.home_name)
        return Terminal(CARDGAMES, *arguments, PYTHONPATH=str(self.path), CARDGAMES_HOME=str(home))

    def play(self, game, *flags, home=None):
        return self.start("play", game, "--name", "Ann", "--speed", "instant", *flags, home=home)


THIS = Checkout(Path(__file__).parents[1], "this")


def checkouts():
    """This one, and then the one to compare it with if there is one."""
    if not os.environ.get("AGAINST"):
        return [THIS]
    other = Path(os.environ["AGAINST"]).expanduser().resolve()
    # Otherwise Python would fall back on the installed package, and compare it with itself.
    if not (other / "cardgames_tui/__init__.py").is_file():
        sys.exit(f"AGAINST must name a checkout, and {other} has no cardgames_tui package.")
    return [THIS, Checkout(other, "other")]


def empty_app():
    return Terminal(sys.executable, "-m", "benchmarks.empty_app")

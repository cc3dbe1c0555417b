"""A card room for the terminal. These modules are internal: the command is the interface."""

from cardgames_tui import moved

__version__ = "0.1.0"

moved.install()

"""A card room for the terminal. docs/commands.md says what stays compatible."""

from cardgames_tui import moved

__version__ = "0.1.0"

moved.install()

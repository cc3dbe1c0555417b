"""A card room for the terminal. These modules are internal: the command is the interface."""

__version__ = "0.1.0"

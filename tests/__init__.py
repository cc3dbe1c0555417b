import cardgames_tui.ui  # noqa: F401  It sets up Textual, and must come before any import of it.

"""The card room for remote players: one process, one app a visitor, and one lobby for them all."""

import cardgames_tui.ui  # noqa: F401  It sets up Textual, and must come before any import of it.

"""The game-state controller that every screen drives, locally and over SSH. No Textual here."""

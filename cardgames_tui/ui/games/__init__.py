"""Each game's table."""

"""同花顺 at the table."""

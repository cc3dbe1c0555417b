"""炸金花 at the table."""

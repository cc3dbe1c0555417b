"""牛牛 at the table."""

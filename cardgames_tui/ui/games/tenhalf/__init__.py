"""十点半 at the table."""

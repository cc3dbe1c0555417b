"""The table of 癞子."""

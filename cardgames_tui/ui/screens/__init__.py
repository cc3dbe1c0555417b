"""The screens. Those that a table doesn't need are imported when they are first opened."""

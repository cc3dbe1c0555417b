"""The rules of every game, as pure functions over frozen values. Standard library only."""

"""斗地主: one landlord against two peasants. `plays` has the kinds of play, `game` the round."""

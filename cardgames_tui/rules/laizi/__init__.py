"""癞子: 斗地主 with one rank wild. `readings` says what cards can be, and `game` has the round."""

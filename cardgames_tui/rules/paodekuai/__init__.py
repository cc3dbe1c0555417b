"""跑得快. `plays` has the kinds of play, `scoring` the points, `game` the round."""

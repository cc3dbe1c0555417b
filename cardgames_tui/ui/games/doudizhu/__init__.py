"""斗地主 at the table. `selection` is the hand being chosen from, and `layout` where things go."""

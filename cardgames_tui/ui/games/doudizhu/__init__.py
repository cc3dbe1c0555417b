"""斗地主 at the table: the auction, the kitty and the roles, on top of `shedding`."""

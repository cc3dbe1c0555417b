"""What the tables of 斗地主, its endgames and 跑得快 share: choosing cards, and the layout."""

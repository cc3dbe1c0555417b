"""What 斗地主 and 跑得快 share: each seat beats the last play or passes, until a hand is empty."""

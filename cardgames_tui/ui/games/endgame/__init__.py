"""An open 斗地主 endgame (残局), on the 斗地主 screen."""

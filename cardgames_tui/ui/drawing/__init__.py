"""The canvas, and what is painted on it: cards, seats, bars and charts. It takes no input."""

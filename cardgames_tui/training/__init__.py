"""Self-play training for the 斗地主 network. Needs the `train` extra; play never imports it."""

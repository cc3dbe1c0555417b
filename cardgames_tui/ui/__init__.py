"""The Textual app. `games/` has a screen for each game, and `pages/` everything else."""

import os

# Textual reads these as it is imported.
# Under the Kitty protocol an input method's longer commits arrive as garbage.
os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
# This also keeps off in-band resize reports, which would be a second way to set the size.
os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"
# Rich caches a style's escape codes, whoever first rendered it. So every app renders at one depth,
# and `canvas` reduces the colours beforehand for a terminal that has fewer.
os.environ["TEXTUAL_COLOR_SYSTEM"] = "256"

"""斗地主's table: `choosing` is the hand, `layout` the felt, and `scene` ties them to the game."""

from cardgames_tui.ui.scenes.doudizhu.scene import DouDiZhuScene

SCENE = DouDiZhuScene

"""A 斗地主 deal that seat 0 can win without anyone else playing."""

from tests.support.positions import stacked

STRONG = ("3456789TJQKA 2222 B", "333444555666777 88", "8999TTTJJJQQQKKKA")
ALL_OUT = "play: 3456789TJQKA, pass, pass, play: 2222, pass, pass, play: BR, pass, pass, play: AA"


def doudizhu(rules="", **options):
    return stacked(f"doudizhu {rules}", *STRONG, then="R A A", **options)

"""明牌抢庄: try every fifth card against the spread of hands that a rival may hold."""

from random import Random

from cardgames_tui.bots.bot import Advice, Bot
from cardgames_tui.rules.game import View
from cardgames_tui.rules.niuniu import KINDS, MULTIPLES, Board
from cardgames_tui.rules.values import Action

# How many of the 2,598,960 hands are of each kind, in the order of KINDS.
HANDS = (624, 4320, 768, 1968, 189008, 171288, 168048, 171200, 167904, 176992, 167456, 170760)
HANDS_OF_KIND = dict(zip(KINDS, (*HANDS, 167784, 171288, 869552), strict=True))
EDGE_TO_BANK = 0.25  # those who then stake most against the banker hold good cards too
EDGE_PER_BID = 0.1  # how much better than chance a banker's cards are, for each point bid


def _chance_against(mine: str, theirs: str) -> float:
    if mine == theirs:
        return 0.5  # between equal kinds it is near enough a toss-up
    return 1.0 if KINDS.index(mine) < KINDS.index(theirs) else 0.0


def prospects(view: View[Board]) -> tuple[float, float]:
    """The chance of beating a random hand, and the expected multiple won from it."""
    held = view.known(view.seat)
    hands = [view.game.hand((*held, card)) for card in view.game.pack if card not in held]
    chance = edge = 0.0
    for hand in hands:
        for kind, count in HANDS_OF_KIND.items():
            wins = _chance_against(hand.kind, kind)
            chance += count * wins
            edge += count * (wins * hand.multiple - (1 - wins) * MULTIPLES[kind])
    cases = len(hands) * sum(HANDS_OF_KIND.values())
    return chance / cases, edge / cases


def choose(view: View[Board], level: str, rng: Random) -> Action:
    board, (_, edge) = view.board, prospects(view)
    edge += rng.gauss(0, {"easy": 1.0, "normal": 0.3, "hard": 0}[level])
    if board.banker is None:
        wanted = 0 if edge < 0 else 1 if edge < EDGE_TO_BANK else 4
    else:
        wanted = 5 if edge > EDGE_PER_BID * (board.bids[board.banker] or 0) else 1
    if level != "hard":
        wanted = min(wanted, 2 + round(3 * abs(edge)))
    return min(view.legal, key=lambda action: abs((action.amount or 0) - wanted))


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    return [Advice(choose(view, "hard", rng), prospects(view)[0])]


BOT: Bot[Board] = Bot(choose, advise)

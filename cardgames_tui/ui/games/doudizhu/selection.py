"""The player's hand: its order, the cursor, and the cards raised so far."""

from collections.abc import Sequence

from cardgames_tui.bots.doudizhu.grouping import group_to_show
from cardgames_tui.rules.cards import Card, Cards
from cardgames_tui.rules.doudizhu import plays
from cardgames_tui.rules.doudizhu.game import high_to_low, pick, tally
from cardgames_tui.rules.refusal import Refusal

RANK_KEYS = {key: key.upper() for key in "23456789tjqkabr"} | {
    "1": "T",
    "0": "T",
    "小": "B",
    "大": "R",
}


def body_first(cards: Cards) -> Cards:
    """A play as people lay it down, with the kickers last."""
    ranks = [card.rank for card in cards]
    return tuple(sorted(high_to_low(cards), key=lambda card: -ranks.count(card.rank)))


def implied_by(typed: Cards, answers: Sequence[plays.Play]) -> int:
    """The further cards that every sensible answer with those in it has, as a tally."""
    chosen = tally(typed)
    fitting = [play for play in answers if plays.holds(play.cards, chosen)]
    if not typed or not fitting or any(play.cards == chosen for play in fitting):
        return 0
    # Nobody means a bomb while a plain answer fits, and people name the body before its kickers.
    fitting = [play for play in fitting if not play.family.is_bomb] or fitting
    fitting = [p for p in fitting if plays.holds(p.family.body, tally(typed[:1]))] or fitting
    fewest = (min(held) for held in zip(*(plays.counts(p.cards) for p in fitting), strict=True))
    return sum(count * one for count, one in zip(fewest, plays.ONE.values(), strict=True)) - chosen


class HandSelection:
    def __init__(self) -> None:
        self.groups: tuple[Cards, ...] = ()
        self.raised: list[Card] = []  # in the order they went up
        self.cursor = 0
        self.by_plays = False
        self.answers: Sequence[plays.Play] = ()  # to the play on the table, on this seat's turn
        self._implied: Cards = ()  # raised without being typed, so typing them changes nothing
        self._suggested = False
        self._last_key = ""

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())

    def hold(self, hand: Cards) -> None:
        under = self.cards[self.cursor : self.cursor + 1]
        hand = high_to_low(hand)
        self.groups = (hand,)
        if self.by_plays:
            groups, rest = [], hand
            for play in sorted(
                group_to_show(tally(hand)).plays, key=lambda p: (-p.family.size, -p.family.rank)
            ):
                groups.append(body_first(pick(rest, play.cards)))
                rest = tuple(card for card in rest if card not in groups[-1])
            loose = sum((cards for cards in groups if len(cards) == 1), ())
            self.groups = (*(cards for cards in groups if len(cards) > 1), loose)
        self.raised = [card for card in self.raised if card in hand]
        self._implied = tuple(card for card in self._implied if card in hand)
        kept = [self.cards.index(card) for card in under if card in hand]
        self.cursor = kept[0] if kept else max(0, min(self.cursor, len(hand) - 1))

    def regroup(self) -> None:
        self.by_plays = not self.by_plays
        self.hold(self.cards)

    def suggest(self, cards: Cards) -> None:
        """Raise these in place of any others, until the player types a rank of their own."""
        self.raised, self._implied = list(pick(self.cards, tally(cards))), ()
        self._suggested = True

    def set(self, place: int, up: bool) -> None:
        self._implied, self._suggested = (), False
        self.cursor, card = place, self.cards[place]
        self.raised = [other for other in self.raised if other != card] + [card] * up

    def toggle(self, place: int) -> None:
        self.set(place, self.cards[place] not in self.raised)

    def sweep(self, start: int, end: int) -> None:
        """Every card dragged over goes the way of the one that the drag came from."""
        if max(start, end) < len(self.cards):
            up, step = self.cards[start] in self.raised, 1 if end > start else -1
            for place in range(start + step, end + step, step):
                self.set(place, up)

    @property
    def _typed(self) -> Cards:
        return tuple(card for card in self.raised if card not in self._implied)

    def _complete(self, typed: Cards) -> None:
        spare = tuple(card for card in self.cards if card not in typed)
        self._implied, self._suggested = pick(spare, implied_by(typed, self.answers)), False
        self.raised = [*typed, *self._implied]

    def _type(self, rank: str) -> None:
        typed = () if self._suggested else self._typed
        held = [place for place, card in enumerate(self.cards) if card.rank == rank]
        free = [place for place in held if self.cards[place] not in typed]
        if not free:
            raise Refusal("no_more" if held else "none_held", rank=rank.replace("T", "10"))
        self.cursor = free[0]
        self._complete((*typed, self.cards[free[0]]))

    def press(self, key: str) -> bool:
        """False for a key that means nothing to a hand."""
        last, self._last_key = self._last_key, ""
        if key == "王" or (last, key) == ("1", "0"):
            pass  # the rest of 大王, 小王 or 10
        elif key in RANK_KEYS:
            self._type(RANK_KEYS[key])
        elif key in ("left", "right"):
            self.cursor = (self.cursor + (1 if key == "right" else -1)) % len(self.cards)
        elif key in ("home", "end"):
            self.cursor = 0 if key == "home" else len(self.cards) - 1
        elif key == "space":
            self.toggle(self.cursor)
        elif key == "backspace":
            self.raised, self._implied, self._suggested = list(self._typed[:-1]), (), False
        elif key == "delete":
            self._complete(())
        else:
            return False
        self._last_key = key
        return True

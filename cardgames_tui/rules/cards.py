"""Cards, packs, and how people write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cardgames_tui.rules.refusal import Malformed, Refusal

RANKS = "3456789TJQKA2BR"
ACE_LOW = "A23456789TJQK"
SUITS = "shcd"  # high to low, where suits count


class Card(NamedTuple):
    rank: str
    suit: str = ""  # empty for a joker, or where the writer left it out

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def is_joker(self) -> bool:
        return self.rank in "BR"

    @property
    def number(self) -> int:
        """1 for the ace up to 13 for the king."""
        return ACE_LOW.index(self.rank) + 1


Cards = tuple[Card, ...]
Faces = tuple[Card | None, ...]  # None is a card lying face down

PACK: Cards = tuple(Card(rank, suit) for rank in RANKS[:13] for suit in SUITS)
PACK_WITH_JOKERS: Cards = (*PACK, Card("B"), Card("R"))

_RANK_SPELLINGS = {"10": "T", "0": "T", "小王": "B", "大王": "R"}
_SUIT_SPELLINGS = dict(zip("♠♥♣♦♤♡♧♢黑红梅方", SUITS * 3, strict=True))
_RANK = "10|小王|大王|[02-9tjqkabr]"
_SUIT = f"[{SUITS}{''.join(_SUIT_SPELLINGS)}]"
_SUIT_LAST = re.compile(f"(?P<rank>{_RANK})(?P<suit>{_SUIT})?")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})?(?P<rank>{_RANK})")
_SEPARATORS = re.compile(r"[\s,、]+")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b]")  # chat programs add these to ♠ and ♥


def fold(text: str) -> str:
    """The same text in plain width and lower case."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def parse_cards(text: str) -> Cards:
    cards = []
    for word in _SEPARATORS.split(_INVISIBLE.sub("", fold(text))):
        pattern = _SUIT_FIRST if re.match(_SUIT, word) else _SUIT_LAST
        position = 0
        while position < len(word):
            found = pattern.match(word, position)
            if not found:
                raise Malformed("not_a_card", text=word[position : position + 12])
            rank, suit = found["rank"], found["suit"] or ""
            card = Card(_RANK_SPELLINGS.get(rank, rank.upper()), _SUIT_SPELLINGS.get(suit, suit))
            if card.is_joker and suit:
                raise Malformed("not_a_card", text=found[0])
            cards.append(card)
            position = found.end()
    return tuple(cards)


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def require_in_pack(cards: Cards, pack: Cards) -> None:
    """Refuse cards that the pack can't hold all at once."""
    ranks, exact = Counter(card.rank for card in pack), Counter(pack)
    for rank, count in Counter(card.rank for card in cards).items():
        if count > ranks[rank]:
            raise Refusal("too_many" if ranks[rank] else "no_jokers", card=rank, most=ranks[rank])
    for card, count in Counter(cards).items():
        if card.suit and count > exact[card]:
            raise Refusal("too_many", card=str(card), most=exact[card])

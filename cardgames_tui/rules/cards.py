"""Cards, packs, and how people write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from cardgames_tui.rules.refusal import Malformed, Refusal

RANKS = "3456789TJQKA2BR"
ACE_LOW = "A23456789TJQK"
SUITS = "shcd"  # high to low, where suits count


class Card(NamedTuple):
    """One playing card, written as its rank and then its suit, such as `Ts`."""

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


def _spellings(names: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, text in names.items() for spelling in text.split()}


def _any_of(spellings: Iterable[str]) -> str:
    """A pattern that tries the longest first, so that 黑桃 isn't taken for 黑."""
    return "|".join(sorted(spellings, key=len, reverse=True))


# Ranks have no English names, because "jack" already spells J, A♣ and K.
_RANK_SPELLINGS = {rank.lower(): rank for rank in RANKS} | _spellings(
    {
        "T": "10 0",
        "J": "勾 钩 鉤",
        "Q": "圈",
        "A": "尖",
        "B": "小王 小鬼 小怪",
        "R": "大王 大鬼 大怪",
    }
)
_SUIT_SPELLINGS = _spellings(
    {
        "s": "s ♠ ♤ 黑 黑桃 葵扇 spade spades",
        "h": "h ♥ ♡ ❤ 红 紅 红桃 紅桃 红心 紅心 heart hearts",
        "c": "c ♣ ♧ 梅 梅花 草花 club clubs",
        "d": "d ♦ ♢ 方 方块 方塊 方片 方砖 方磚 diamond diamonds",
    }
)
_RANK, _SUIT = _any_of(_RANK_SPELLINGS), _any_of(_SUIT_SPELLINGS)
_SUIT_LAST = re.compile(f"(?P<rank>{_RANK})(?P<suit>{_SUIT})?")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})?(?P<rank>{_RANK})")
_PHRASES = {
    "王炸|火箭|[双雙]王|一?[对對]王|大小[王鬼]": " b r ",
    "(small|little|black)[ -]?joker": " b ",
    "(big|red)[ -]?joker": " r ",
    f"一?[对對]({_RANK})": r" \1 \1 ",
}
# A full stop is no separator: 10.5 is not a ten and a five.
_SEPARATORS = re.compile(r"[-–—\s,、;/|+·带帶]|\b(?:with|and|of)\b")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b]")  # chat programs add these to ♠ and ♥


def fold(text: str) -> str:
    """The same text in plain width and lower case."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _words(text: str) -> list[str]:
    """Runs of cards. A lone suit joins the next run if the text starts with a suit, or the last."""
    text = _INVISIBLE.sub("", fold(text))
    for phrase, cards in _PHRASES.items():
        text = re.sub(phrase, cards, text)
    words: list[str] = []
    pieces = [piece for piece in _SEPARATORS.split(text) if piece]
    suits_lead = bool(pieces and re.match(_SUIT, pieces[0]))
    for previous, piece in pairwise(["", *pieces]):
        if (previous if suits_lead else piece) in _SUIT_SPELLINGS:
            words[-1] += piece
        else:
            words.append(piece)
    return words


def parse_cards(text: str) -> Cards:
    cards = []
    for word in _words(text):
        pattern = _SUIT_FIRST if re.match(_SUIT, word) else _SUIT_LAST
        position = 0
        while position < len(word):
            found = pattern.match(word, position)
            if not found:
                raise Malformed("not_a_card", text=word[position : position + 12])
            rank, suit = found["rank"], found["suit"] or ""
            card = Card(_RANK_SPELLINGS[rank], _SUIT_SPELLINGS.get(suit, suit))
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

"""Games and positions written as short text."""

from random import Random

from cardgames_tui.rules import catalogue
from cardgames_tui.rules.cards import parse_cards
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Action, Carry, Deal

EVERY_GAME = [
    "threecard",
    "threecard decks=1 ace=low",
    "zhajinhua",
    "zhajinhua killer235=on",
    "tenhalf",
    "tenhalf variant=banker",
    "doudizhu",
    "doudizhu kitty=open",
    "buxipai",
    "laizi",
    "laizi wild=K shuffle=clumped bidding=rob doubling=on",
    "doudizhu bidding=rob doubling=on",
    "paodekuai",
    "paodekuai cards=15 must=off bird=on",
    "niuniu",
    "niuniu small=sum10 reshuffle=always",
    "niuniu variant=bid",
]
EVERY_TABLE = [
    "threecard",
    "zhajinhua",
    "tenhalf",
    "tenhalf variant=banker",
    "doudizhu",
    "doudizhu bidding=rob doubling=on",
    "paodekuai",
    "laizi",
    "niuniu",
    "niuniu variant=bid",
]


def asked(text):
    name, *rules = text.split()
    game, named = catalogue.find(name)
    return game, catalogue.read_rules(game, rules, named)


def game(text):
    return catalogue.configure(*asked(text))


def take(pack, text):
    """Those cards out of a list, with any suit where none is written."""
    cards = []
    for wanted in parse_cards(text):
        cards.append(next(c for c in pack if c.rank == wanted.rank and wanted.suit in ("", c.suit)))
        pack.remove(cards[-1])
    return cards


def stacked(text, *hands, then="", first=0, seats=None, purses=None):
    """A round whose hands, in the order they are dealt to, are these; `then` follows them."""
    rules = game(text)
    pack = list(rules.pack)
    dealt = [
        card for turn in zip(*(take(pack, hand) for hand in hands), strict=True) for card in turn
    ]
    dealt += take(pack, then)
    seats = seats or (len(purses) if purses else rules.usual_seats)
    deal = Deal((*dealt, *pack), first, tuple(range(seats)), rules.ranks_drawn_from[:1])
    return Round.begin(rules, deal, purses or [1000] * seats)


def after(played, moves):
    """Each move is made by the first seat to act."""
    for move in moves.split(","):
        played = played.after(played.state.to_act[0], Action.parse(move))
    return played


def payments(played):
    return [result.payment for result in played.outcome.results]


def random_round(rules, seed, seats=None):
    rng = Random(seed)
    seats = seats or rng.choice(rules.seats)
    deal = rules.deal(seats, Carry(seed % seats), Shuffler(seed))
    played = Round.begin(rules, deal, [rng.choice([10, 35, 1000, 1000]) for _ in range(seats)])
    while not played.outcome:
        assert len(played.moves) < 300
        seat = rng.choice(played.state.to_act)
        played = played.after(seat, rng.choice(played.view(seat).legal))
    return played

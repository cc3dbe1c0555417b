"""斗地主: the bids, the kitty, the last plays and the card counter."""

from collections import Counter
from collections.abc import Iterator

from textual.geometry import Region

from cardgames_tui.rules.cards import PACK_WITH_JOKERS, RANKS, Cards, Faces
from cardgames_tui.rules.doudizhu import plays
from cardgames_tui.rules.doudizhu.board import SEATS, Board
from cardgames_tui.rules.doudizhu.game import HAND_SIZE, high_to_low, tally_cards
from cardgames_tui.rules.values import around
from cardgames_tui.text import Words, phrases
from cardgames_tui.ui.drawing.banner import Banner
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.shedding import layout
from cardgames_tui.ui.games.shedding.selection import body_first
from cardgames_tui.ui.table.card_motion import CardMotion
from cardgames_tui.ui.table.drawing import TableDrawing

SLIDE_TICKS = 4
KITTY_LEAVES, KITTY_TAKEN = 18, 23  # the ticks at which it sets off for the landlord, and arrives
EMBLEMS = {"bomb": "bomb", "rocket": "rocket", "spring": "blossom", "anti_spring": "blossom"}


def play_name(words: Words, cards: Cards) -> str:
    return words.kind(plays.classify(tally_cards(cards)).family.kind)


class DouDiZhuDrawing(TableDrawing[Board]):
    """Two rivals with their last plays, the kitty, the counter and a long hand."""

    def first_dealt(self) -> int:
        return self.view.first

    def moving_ticks(self) -> int:
        kind = self.frame.event.kind
        if kind in ("deal", "settle"):
            return super().moving_ticks()
        return {"play": SLIDE_TICKS, "bomb": SLIDE_TICKS, "landlord": KITTY_TAKEN}.get(kind, 0)

    def banner(self) -> Banner | None:
        event = self.frame.event
        if event.kind not in ("bomb", "spring"):
            return None
        return Banner(EMBLEMS[event.hand], self.words.kind(event.hand), self._banner_note())

    def _banner_note(self) -> str:
        return self.facts()[-1]

    def at_rest(self, owner: int) -> bool:
        """Plays are public as they are made, so there is nothing to give away."""
        return True

    def moment(self, seat: int) -> str:
        event = self.frame.event
        just_played = event.kind == "play" and event.seat == seat
        if just_played and 0 < len(self.view.hands[seat]) <= layout.WARNING_CARDS:
            return "close"
        return super().moment(seat)

    def _animating(self, *kinds: str) -> bool:
        return self.tick is not None and self.frame.event.kind in kinds

    def _held(self, seat: int) -> Faces:
        """A hand as far as it has been dealt, and without a kitty that is still on its way."""
        hand = self.view.hands[seat]
        if self._animating("deal"):
            return hand[: len(hand) - len(self.fan(seat).arriving)]
        return hand[:HAND_SIZE] if self._animating("landlord") else hand

    def _kitty(self) -> Fan:
        faces = self.view.board.kitty or (None,) * 3
        if self._animating("landlord") and self.view.game["kitty"] == "hidden":
            motion = CardMotion.between([(None,) * 3], [faces], 0, suspense=False)
            return motion.fan(0, faces, self.tick or 0)
        return Fan((faces,))

    def _kitty_taken(self) -> float:
        if self._animating("landlord"):
            return max(0, (self.tick or 0) - KITTY_LEAVES) / (KITTY_TAKEN - KITTY_LEAVES)
        return 0 if self.view.board.landlord is None else 1

    def _on_table(self, seat: int) -> tuple[Cards, str]:
        """What lies on the table before a seat, and its caption."""
        view, words = self.view, self.words
        if self.result(seat) and view.hands[seat]:
            return (), ""
        if view.board.phase == "playing" and view.board.turns:
            turns = [turn for turn in view.board.turns[-view.seats :] if turn.seat == seat]
            if not turns:
                return (), ""
            cards = turns[0].cards
            return body_first(cards), play_name(words, cards) if cards else words("do.pass")
        calls = [call for call in view.board.calls if call.seat == seat]
        return (), words(f"do.{calls[-1].kind}", amount=calls[-1].amount) if calls else ""

    def _badge(self, seat: int) -> str:
        board, home = self.view.board, self.frame.home
        if board.landlord is None:
            return ""
        is_partner = self.view.seat >= 0 and board.landlord not in (seat, home) and seat != home
        role = "badge.landlord" if seat == board.landlord else "badge.peasant"
        badge = self.words("partner" if is_partner else role)
        return f"{badge} ×2" if seat in board.callers("double") else badge

    def _side(self, seat: int) -> layout.Side:
        display, held = self.seat(seat), self._held(seat)
        cards, display.label = self._on_table(seat)
        display.fan, display.badge = Fan((cards,)), self._badge(seat)
        display.chief = seat == self.view.board.landlord
        seen = () if seat == self.frame.home else high_to_low(tuple(filter(None, held)))
        sliding, dealing = None, []
        if self._animating("play", "bomb") and seat == self.frame.event.seat:
            sliding = (self.tick or 0) / SLIDE_TICKS if (self.tick or 0) < SLIDE_TICKS else None
        if self._animating("deal"):
            dealing = [progress for progress in self.fan(seat).arriving.values() if progress >= 0]
        return layout.Side(display, len(held), seen, sliding, dealing)

    def fan(self, owner: int) -> Fan:
        return super().fan(owner) if self._animating("deal") else Fan((self.view.hands[owner],))

    def _own_fan(self) -> Fan:
        faces = self._held(self.frame.home)
        if None in faces:
            return Fan((faces,))
        if self.own_hand and not self._animating("deal", "landlord"):
            return self.own_hand
        cards = high_to_low(tuple(filter(None, faces)))
        just_taken = self.view.board.kitty if self.frame.event.kind == "landlord" else ()
        return Fan((cards,), [place for place, card in enumerate(cards) if card in just_taken])

    def _counter(self) -> dict[str, int]:
        """The cards that the other seats hold, as far as this one can tell."""
        view = self.view
        if not self.profile.settings.counter or view.board.landlord is None or view.outcome:
            return {}
        left = Counter(card.rank for card in PACK_WITH_JOKERS)
        left.subtract(card.rank for card in view.known(self.frame.home))
        left.subtract(card.rank for turn in view.board.turns for card in turn.cards)
        return {rank: left[rank] for rank in reversed(RANKS)}

    def facts(self) -> list[str]:
        board, home = self.view.board, self.frame.home
        robs, multiple = len(board.callers("rob")), board.multiple
        multiple *= (
            1 + (home in board.callers("double"))
            if home == board.landlord
            else board.doubling(home)
        )
        return [
            self.words("fact.stake", amount=board.stake >> robs) if board.stake else "",
            self.words("fact.multiple", multiple=multiple << robs),
        ]

    def _factors(self) -> Iterator[str]:
        board, words = self.view.board, self.words
        robs = len(board.callers("rob"))
        yield words(
            "factor.bid" if board.callers("bid") else "fact.stake",
            amount=board.stake >> robs,
            bid=board.bid,
        )
        for name, count in (("robs", robs), ("bombs", board.bombs)):
            if count:
                yield words(f"factor.{name}", count=count, multiple=1 << count)
        if board.spring:
            yield words.brief(f"kind.{board.spring}") + " ×2"
        if board.shown:
            yield words.brief("do.show_hand") + " ×2"
        if doublers := board.callers("double"):
            yield words(
                "factor.doubled", name=words("list_separator").join(map(self.name, doublers))
            )

    def story(self) -> list[Span]:
        board, words, outcome = self.view.board, self.words, self.view.outcome
        if not outcome:
            return []
        if outcome.void:
            return [(words("log.void"), self.theme.strong)]
        winner = board.turns[-1].seat
        side = "landlord" if winner == board.landlord else "peasants"
        return [
            (words(f"why.{side}", name=self.name(winner)), self.theme.strong),
            (" · ".join(self._factors()), self.theme.faint),
        ]

    def _sides(self) -> list[layout.Side]:
        return [self._side(seat) for seat in around(self.frame.home, self.view.seats)]

    def _tray_lines(self) -> list[SeatDisplay]:
        extra = [SeatDisplay(self.words("kitty"), self._kitty())]
        if counter := self._counter():
            counts = " ".join(f"{rank}:{count}" for rank, count in counter.items() if count)
            extra.append(SeatDisplay(self.words("counter"), Fan(()), label=counts))
        return extra

    def seats(self) -> list[SeatDisplay]:
        """For the discreet view: the hand and the kitty get lines of their own."""
        sides = self._sides()
        for side in sides:
            shown = phrases.cards_text(self.words, side.open_hand, suits=False)
            side.seat.label += f" [{self.words('cards_left', count=side.left)}] {shown}"
        own = SeatDisplay(self.words("own_hand"), self._own_fan())
        return [own, *(side.seat for side in sides[1:]), sides[0].seat, *self._tray_lines()]

    def paint_seats(self, canvas: Canvas, area: Region) -> tuple[int, int]:
        home, landlord = self.frame.home, self.view.board.landlord
        scene = layout.Scene(
            self._sides(),
            self._own_fan(),
            None if self._animating("deal") else self._kitty(),
            self._kitty_taken(),
            None if landlord is None else (landlord - home) % SEATS,
            self._counter(),
            [] if self._animating("deal") else self.middle(),
            covers_own_play=bool(self.caption),
        )
        placed = layout.paint(canvas, self.words, area, scene)
        return placed.prompt_y, placed.buttons_y

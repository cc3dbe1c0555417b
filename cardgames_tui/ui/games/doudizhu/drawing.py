"""斗地主: the bids, the kitty, the last plays and the card counter."""

from collections import Counter
from collections.abc import Iterator

from textual.geometry import Region

from cardgames_tui.rules.cards import PACK_WITH_JOKERS, RANKS, Cards, Faces
from cardgames_tui.rules.doudizhu import plays
from cardgames_tui.rules.doudizhu.board import SEATS, Board
from cardgames_tui.rules.doudizhu.game import high_to_low, tally_cards
from cardgames_tui.rules.values import around
from cardgames_tui.text import Words, phrases
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.doudizhu import layout
from cardgames_tui.ui.games.doudizhu.selection import body_first
from cardgames_tui.ui.table.drawing import TableDrawing

BLAST_TICKS = 18
BLASTS = ("bomb", "spring")


def play_name(words: Words, cards: Cards) -> str:
    return words.kind(plays.classify(tally_cards(cards)).family.kind)


class DouDiZhuDrawing(TableDrawing[Board]):
    """Two rivals with their last plays, the kitty, the counter and a long hand."""

    def first_dealt(self) -> int:
        return self.view.first

    def ticks(self) -> int:
        return BLAST_TICKS if self.frame.event.kind in BLASTS else super().ticks()

    @property
    def flashing(self) -> bool:
        return self.tick is not None and self.frame.event.kind in BLASTS and self.tick // 3 % 2 == 0

    def hold(self) -> float:
        event = self.frame.event
        return 1.0 if event.kind == "landlord" else super().hold()

    @property
    def _dealing(self) -> bool:
        return self.tick is not None and self.frame.event.kind == "deal"

    @property
    def _kitty(self) -> Faces:
        return self.view.board.kitty or (None,) * 3

    def _before(self, seat: int) -> tuple[Cards, str]:
        """What lies on the table before a seat, and its caption."""
        view, words = self.view, self.words
        if view.outcome and seat != self.frame.home and view.hands[seat]:
            return high_to_low(view.known(seat)), ""
        if view.board.phase == "playing" and view.board.turns:
            turns = [turn for turn in view.board.turns[-SEATS:] if turn.seat == seat]
            if not turns or (view.outcome and view.hands[seat]):
                return (), ""
            cards = turns[0].cards
            return body_first(cards), play_name(self.words, cards) if cards else words("do.pass")
        calls = [call for call in view.board.calls if call.seat == seat]
        return (), words(f"do.{calls[-1].kind}", amount=calls[-1].amount) if calls else ""

    def _side(self, seat: int) -> layout.Side:
        display, board = super().seat(seat), self.view.board
        cards, display.label = self._before(seat)
        display.fan, display.chief = Fan((cards,)), seat == board.landlord
        if board.landlord is not None:
            display.badge = self.words("badge.landlord" if display.chief else "badge.peasant")
            display.badge += " ×2" * (seat in board.callers("double"))
        elsewhere = self._dealing or self.view.outcome or seat == self.frame.home
        seen = () if elsewhere else high_to_low(self.view.known(seat))
        ranks = Counter(card.rank for card in seen)
        shown = " ".join(card.rank.replace("T", "10") for card in seen)
        if len(shown) > layout.SHOWN_WIDTH:
            shown = " ".join(rank * count for rank, count in ranks.items()).replace("T", "10")
        return layout.Side(display, len(self.faces(seat)), shown)

    def _own_fan(self) -> Fan:
        view, faces = self.view, self.faces(self.frame.home)
        if None in faces:
            return Fan((faces,))
        cards = high_to_low(tuple(filter(None, faces)))
        if self.own_hand and not self._dealing:
            return self.own_hand
        just_taken = view.board.kitty if self.frame.event.kind == "landlord" else ()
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

    def middle(self) -> list[Span]:
        return super().middle() if not self.view.board.turns else self.story()

    def seats(self) -> list[SeatDisplay]:
        """For the discreet view: the hand and the kitty get lines of their own."""
        sides = [self._side(seat) for seat in around(self.frame.home, SEATS)]
        for display, left, shown in sides:
            display.label += f" [{self.words('cards_left', count=left)}] {shown}"
        extra = [SeatDisplay(self.words("kitty"), Fan((self._kitty,)))]
        if counter := self._counter():
            counts = " ".join(
                f"{phrases.rank_text(self.words, rank)}:{count}"
                for rank, count in counter.items()
                if count
            )
            extra.append(SeatDisplay(self.words("counter"), Fan(()), label=counts))
        own = SeatDisplay(self.words("own_hand"), self._own_fan())
        return [own, *(side.seat for side in sides[1:]), sides[0].seat, *extra]

    def paint(self, canvas: Canvas, area: Region) -> tuple[int, int]:
        event, words = self.frame.event, self.words
        blast = self.tick is not None and event.kind in BLASTS
        banner = f"{words.kind(event.hand)}!\n{self.facts()[-1]}" if blast else ""
        felt = layout.Felt(
            [self._side(seat) for seat in around(self.frame.home, SEATS)],
            self._own_fan(),
            (None,) * 3 if self._dealing else self._kitty,
            self._counter(),
            self.middle(),
            banner,
            self.flashing,
        )
        return layout.paint(canvas, words, area, felt)

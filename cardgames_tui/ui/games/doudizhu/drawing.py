"""斗地主: bidding, the kitty, choosing a play, and the card counter."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from textual.geometry import Region

from cardgames_tui.bots import Advice
from cardgames_tui.controller.updates import Frame
from cardgames_tui.rules.cards import PACK_WITH_JOKERS, RANKS, Cards, Faces, parse_cards
from cardgames_tui.rules.doudizhu import auction, plays
from cardgames_tui.rules.doudizhu.board import SEATS, Board
from cardgames_tui.rules.doudizhu.game import high_to_low, tally
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.values import PASS, Action, Event, around
from cardgames_tui.text import phrases
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.chrome import Command, nothing
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.doudizhu import layout
from cardgames_tui.ui.games.doudizhu.selection import HandSelection, body_first
from cardgames_tui.ui.table.drawing import Scene

BLAST_TICKS = 18
BLASTS = ("bomb", "spring")


class DouDiZhuScene(Scene[Board]):
    def new_round(self) -> None:
        self.hand = HandSelection()
        self.hand.hold(self.view.known(self.frame.home))

    def show(self, frame: Frame) -> None:
        super().show(frame)
        view, hand = self.view, self.view.known(frame.home)
        self.hand.hold(hand)
        lead = view.board.lead if view.seat in view.to_act else None
        answers = plays.plays_in(tally(hand), lead.play.family) if lead and lead.play else ()
        self.hand.answers = list(answers)

    def gives_up(self, action: Action) -> bool:
        return action == PASS and self.view.board.phase == "bidding"

    def first_dealt(self) -> int:
        return self.view.first

    def ticks(self) -> int:
        return BLAST_TICKS if self.frame.event.kind in BLASTS else super().ticks()

    @property
    def flashing(self) -> bool:
        return self.tick is not None and self.frame.event.kind in BLASTS and self.tick // 3 % 2 == 0

    def hold(self, event: Event) -> float:
        return 1.0 if event.kind == "landlord" else super().hold(event)

    @property
    def _dealing(self) -> bool:
        return self.tick is not None and self.frame.event.kind == "deal"

    @property
    def _choosing(self) -> bool:
        view = self.view
        holds = view.seat >= 0 and bool(self.hand.cards)
        return holds and view.board.phase == "playing" and not view.outcome

    @property
    def _kitty(self) -> Faces:
        return self.view.board.kitty or (None,) * 3

    def _play_name(self, cards: Cards) -> str:
        return self.words.kind(plays.classify(tally(cards)).family.kind)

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
            return body_first(cards), self._play_name(cards) if cards else words("do.pass")
        calls = [call for call in view.board.calls if call.seat == seat]
        return (), words(f"do.{calls[-1].kind}", amount=calls[-1].amount) if calls else ""

    def _side(self, seat: int) -> layout.Side:
        place, board = super().place(seat), self.view.board
        cards, place.label = self._before(seat)
        place.fan, place.chief = Fan((cards,)), seat == board.landlord
        if board.landlord is not None:
            place.badge = self.words("badge.landlord" if place.chief else "badge.peasant")
            place.badge += " ×2" * (seat in board.callers("double"))
        elsewhere = self._dealing or self.view.outcome or seat == self.frame.home
        seen = () if elsewhere else high_to_low(self.view.known(seat))
        ranks = Counter(card.rank for card in seen)
        shown = " ".join(card.rank.replace("T", "10") for card in seen)
        if len(shown) > layout.SHOWN_WIDTH:
            shown = " ".join(rank * count for rank, count in ranks.items()).replace("T", "10")
        return layout.Side(place, len(self.faces(seat)), shown)

    def _own_fan(self) -> Fan:
        faces, hand = self.faces(self.frame.home), self.hand
        if None in faces:
            return Fan((faces,))
        if self._dealing:
            return Fan((high_to_low(tuple(card for card in faces if card)),))
        just_taken = self.view.board.kitty if self.frame.event.kind == "landlord" else ()
        lifted = hand.raised if self.deciding or not just_taken else just_taken
        raised = [place for place, card in enumerate(hand.cards) if card in lifted]
        if not self._choosing:
            return Fan(hand.groups, () if self.view.outcome else raised)
        return Fan(hand.groups, raised, hand.cursor, hand.toggle)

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

    def places(self) -> list[SeatDisplay]:
        """For the discreet view: the hand and the kitty get lines of their own."""
        sides = [self._side(seat) for seat in around(self.frame.home, SEATS)]
        for place, left, shown in sides:
            place.label += f" [{self.words('cards_left', count=left)}] {shown}"
        extra = [SeatDisplay(self.words("kitty"), Fan((self._kitty,)))]
        if counter := self._counter():
            counts = " ".join(
                f"{phrases.rank_text(self.words, rank)}:{count}"
                for rank, count in counter.items()
                if count
            )
            extra.append(SeatDisplay(self.words("counter"), Fan(()), label=counts))
        own = SeatDisplay(self.words("own_hand"), self._own_fan())
        return [own, *(side.place for side in sides[1:]), sides[0].place, *extra]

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

    @property
    def _chosen(self) -> Action:
        return Action("play", None, tuple(self.hand.raised))

    def prompt(self) -> str:
        view, words = self.view, self.words
        if view.board.phase != "playing":
            return words(f"prompt.{view.legal[-1].verb}")
        if view.legal == (PASS,):
            return words("prompt.cannot_beat")
        lead = view.board.lead
        if self.hand.raised:
            try:
                view.game.check(view, self._chosen)
            except Refusal as refusal:
                if refusal.reason == "no_play":
                    return words("prompt.building", count=len(self.hand.raised))
                return words.refusal(refusal)
            return words(
                "prompt.beats" if lead else "prompt.ready", play=self._play_name(self._chosen.cards)
            )
        if lead is None:
            return words("prompt.lead")
        return words("prompt.follow", name=self.name(lead.seat), play=self._play_name(lead.cards))

    def prepare(self, key: str) -> bool:
        if key == "tab" and self.view.seat >= 0 and not self._dealing:
            self.hand.regroup()
            return True
        return self._choosing and self.hand.press(key)

    def paste(self, text: str) -> None:
        if self._choosing:
            ranks = parse_cards(text)
            self.hand.press("delete")
            for card in ranks:
                self.hand.press(card.rank.lower())

    def drag(self, start: int, end: int) -> None:
        self.hand.sweep(start, end)

    def buttons(self) -> list[Command]:
        view, words = self.view, self.words
        if view.board.phase == "playing":
            stuck = view.legal == (PASS,)
            play = self.button(self._chosen, label=words("do.play"), main=not stuck)
            return [
                *[self.button(PASS, "p", main=stuck)][: PASS in view.legal],
                *[play][: not stuck],
            ]
        offers = [
            self.button(action, str(n if action.amount is None else action.amount))
            for n, action in enumerate(view.legal[1:], 1)
        ]
        return [self.button(PASS, "0", "p", main=True), *offers]

    def describe(self, action: Action) -> str:
        board, words = self.view.board, self.words
        if action.cards:
            cards = phrases.cards_text(words, body_first(action.cards), suits=False)
            return f"{self._play_name(action.cards)} {cards}"
        if action == PASS and board.phase != "playing":
            declined = auction.as_event(board, self.view.seat, PASS, bool(board.callers("call")))
            return words(f"do.{declined.kind}")
        return super().describe(action)

    def keys(self) -> list[Command]:
        words = self.words
        if self.view.seat < 0 or self.view.outcome:
            return []
        regroup = Command(words("key.regroup"), partial(self.prepare, "tab"), cap="Tab")
        if self._choosing:
            choose = Command(words("key.choose"), nothing, cap="←→ Space")
            ranks = Command(words("key.ranks"), nothing, cap="2-9 TJQKA")
            # On a lead there is no button for passing, but its key still says why.
            return [choose, ranks, regroup, self.button(PASS, "p")._replace(label="")]
        # A bid that is too low has no button, but its key still says why.
        bids = [self.button(Action("bid", bid), str(bid))._replace(label="") for bid in (1, 2, 3)]
        return [regroup, *bids]

    def follow(self, advice: Advice) -> str:
        self.hand.suggest(advice.action.cards)
        return super().follow(advice)


SCENE = DouDiZhuScene

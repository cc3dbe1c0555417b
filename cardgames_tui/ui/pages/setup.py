"""Choosing a table's rules and seats before sitting down."""

from functools import partial

from cardgames_tui.controller.plan import Plan, Request
from cardgames_tui.rules import catalogue
from cardgames_tui.text import phrases
from cardgames_tui.ui.pages.choices import Row, turner
from cardgames_tui.ui.pages.settings import SettingRows, rule_rows


class SetupScreen(SettingRows):
    def __init__(self, request: Request, shared: bool = False) -> None:
        super().__init__()
        self._request, self._shared = request, shared

    @property
    def _plan(self) -> Plan:
        return self._request.plan(self.room.profile.settings)

    def heading(self) -> str:
        return f"{phrases.title(self.words, self._plan.game)} · {self.words('setup.title')}"

    def _set_game(self, game: str) -> None:
        self._request = Request(game)

    def _set_rule(self, key: str, value: str) -> None:
        request = self._request
        if key == "variant":  # another variant has other options and seats
            self._request = Request(request.game, {key: value})
        else:
            self._request = request._replace(rules={**self._plan.game.rules, key: value})

    def _set_seats(self, players: int) -> None:
        self._request = self._request._replace(
            players=players, humans=min(self._plan.humans, players)
        )

    def _set_humans(self, humans: int) -> None:
        self._request = self._request._replace(players=self._plan.seats, humans=humans)

    def _exact(self) -> Request:
        game, seats, humans, _ = self._plan
        return Request(game.id, game.rules, seats, humans)

    async def _open_shared(self, listed: bool) -> None:
        request = self._exact()
        if request.players == 1:  # a table for company needs seats for it
            request = request._replace(players=self._plan.game.seats[-1])
        await self.room.share(request, listed)

    def rows(self) -> list[Row]:
        words, (game, seats, humans, _) = self.words, self._plan
        starts = []
        if not self._shared:
            play = partial(self.later, partial(self.room.play, self._exact()))
            starts.append(Row(words("setup.play"), play, note=words("setup.play_note")))
        for name, listed in (
            (("listed", True), ("private", False)) if self.room.profile.visitor else ()
        ):
            share = partial(self.later, partial(self._open_shared, listed))
            starts.append(Row(words(f"setup.{name}"), share, note=words(f"setup.{name}_note")))
        games = turner(catalogue.GAMES, game.id, self._set_game)
        rows = [
            *starts,
            Row(""),
            Row(words("setup.game"), None, phrases.base_title(words, game.id), games),
        ]
        rows += rule_rows(words, game, self._set_rule)
        if len(game.seats) > 1:
            rows.append(
                Row(
                    words("setup.seats"),
                    None,
                    str(seats),
                    turner(game.seats, seats, self._set_seats),
                )
            )
        if game.open_handed and not self._shared:
            turn = turner(range(1, seats + 1), humans, self._set_humans)
            rows.append(Row(words("setup.humans"), None, str(humans), turn))
        return [*rows, self.setting_row("level")]

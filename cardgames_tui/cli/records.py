"""`history`, `stats`, `export`, `replay` and `settings`."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cardgames_tui.cli import common
from cardgames_tui.cli.playing import run_app
from cardgames_tui.cli.reference import echo_page
from cardgames_tui.rules import catalogue
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store import paths, record
from cardgames_tui.text import phrases
from cardgames_tui.text.layout import columns

if TYPE_CHECKING:
    from cardgames_tui.ui.app import CardRoom

Answer = TypeVar("Answer")


def _read(query: Callable[..., Answer], *args: object) -> Answer:
    """Ask about the local player. Unlike play, a report can't go on without the database."""
    from cardgames_tui.store.ledger import LOCAL_PLAYER
    from cardgames_tui.store.store import Store

    store = Store(paths.data_folder())
    answer = store.read(query, LOCAL_PLAYER, *args).result()
    store.close()
    if store.trouble:
        raise store.trouble
    return answer


def _exported(round_id: int) -> dict[str, Any]:
    from cardgames_tui.store import reports

    if (stored := _read(reports.exported, round_id)) is None:
        raise Refusal("no_round", id=round_id)
    return stored


@click.command()
@common.game_option
@click.option("--limit", type=click.IntRange(1, 2**62), help="Only this many of the newest.")
@common.json_option
@common.language_option()
def history(game: str | None, limit: int | None, as_json: bool) -> None:
    """List finished rounds, newest first."""
    from cardgames_tui.store import reports, wording

    rounds = _read(reports.history, game and common.read_game(game)[0], limit or reports.NEWEST)
    if as_json:
        common.echo_json([played._asdict() for played in rounds])
        return
    words = common.words()
    rows = [words("history.columns").split("|"), *(wording.history_cells(words, p) for p in rounds)]
    lines = (columns(*zip(row, wording.HISTORY_WIDTHS, strict=True)) for row in rows)
    click.echo("\n".join(lines) if rounds else words("history.empty"))


@click.command()
@common.game_option
@common.json_option
@common.language_option()
def stats(game: str | None, as_json: bool) -> None:
    """Show the purse and totals for each game. Practice rounds don't count."""
    from cardgames_tui.store import reports, wording

    games = [common.read_game(game)[0]] if game else catalogue.GAMES
    pages = {name: _read(reports.statistics, name) for name in games}
    if as_json:
        common.echo_json({name: page.as_json() for name, page in pages.items()})
        return
    words, blocks = common.words(), []
    for name, page in pages.items():
        figures = wording.totals(words, page) + wording.details(words, name, page)
        lines = [
            f"  {label}\t{figure}" for label, figure in figures[: None if page.purse.rounds else 1]
        ]
        blocks.append("\n".join([f"# {phrases.base_title(words, name)}", *lines]))
    echo_page("\n\n".join(blocks))


@click.command()
@click.argument("round_id", metavar="ID", type=click.IntRange(0))
def export(round_id: int) -> None:
    """Print one finished round as JSON.

    \b
    Example:
      cardgames export 12 > round.json
    """
    common.echo_json(_exported(round_id))


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option("--check", is_flag=True, help="Validate it and print the result, with no screen.")
@common.language_option(expose=True)
def replay(source: str, check: bool, language: str | None) -> None:
    """Step through a round from the history or from an exported file.

    \b
    Examples:
      cardgames replay 12
      cardgames replay round.json --check
    """
    is_id = source.isdecimal() and len(source) < 20
    kept = record.finished(_exported(int(source))) if is_id else record.read_file(Path(source))
    words, played = common.words(), kept.round
    if check:
        assert played.outcome
        click.echo(
            words("replay.valid", game=phrases.title(words, played.game), moves=len(played.moves))
        )
        for seat, (payment, role, _, _) in enumerate(played.outcome.results):
            cells = (
                words.player(kept.names[seat], seat),
                words(f"role.{role}"),
                phrases.signed(payment),
            )
            click.echo(columns(*zip(cells, (16, 9, -7), strict=True)))
        return

    async def show(room: "CardRoom") -> None:
        from cardgames_tui.ui.screens.replay import ReplayScreen

        room.push_screen(ReplayScreen(kept))

    name = common.stored_settings()[0].name or kept.names[kept.seat] or words("default_name")
    run_app({"language": language, "name": name}, show)


@click.command()
@common.language_option()
def settings() -> None:
    """Show where the settings file is and what it sets, or what is wrong with it."""
    stored, mistakes = common.stored_settings()
    if mistakes:
        raise mistakes[0]
    common.echo_json({"file": str(paths.settings_file()), **asdict(stored)}, indent=2)


COMMANDS = (history, stats, export, replay, settings)

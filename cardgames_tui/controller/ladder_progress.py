"""One player's way up the ladder of puzzles."""

from asyncio import wrap_future
from collections.abc import Container
from datetime import UTC, datetime
from functools import partial

from cardgames_tui.bots.doudizhu.puzzles import Puzzle, ladder
from cardgames_tui.controller.endgame_session import EndgameSession
from cardgames_tui.controller.lobby import Lobby, Person
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store import puzzles


def numbered(number: int) -> Puzzle:
    if not 1 <= number <= len(ladder()):
        raise Refusal("no_puzzle", number=number, most=len(ladder()))
    return ladder()[number - 1]


def next_unsolved(solved: Container[int], after: int = 0) -> Puzzle | None:
    """Past the top of the ladder it goes round to any that were skipped."""
    in_order = (*ladder()[after:], *ladder()[:after])
    return next((puzzle for puzzle in in_order if puzzle.number not in solved), None)


async def solved_by(lobby: Lobby, player: str) -> dict[int, bool]:
    return await wrap_future(lobby.store.read(puzzles.solved, player))


def attempt(lobby: Lobby, person: Person, puzzle: Puzzle) -> EndgameSession:
    """A place at the puzzle, where a win is saved as soon as it is made."""

    def save_win(moves: tuple[str, ...], won: bool | None) -> None:
        if won:
            write = partial(
                puzzles.mark_solved,
                player=person.key,
                number=puzzle.number,
                when=datetime.now(UTC),
                unaided=session.unaided,
            )
            lobby.store.write({f"puzzle {person.key} {puzzle.number} {session.unaided}": write})

    session = EndgameSession(lobby, person, puzzle, on_move=save_win)
    return session

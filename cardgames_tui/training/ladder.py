"""Writes the ladder of puzzles that ships with the package. Run it with `make ladder`."""

import json
from collections import Counter

import click

from cardgames_tui.bots.doudizhu import puzzles
from cardgames_tui.bots.doudizhu.puzzles import Puzzle
from cardgames_tui.rules.shuffle import Shuffler

SEED = 1
PUZZLES_A_STAR = 60
MOST_OF_ONE_IDEA = 24  # among those with the same stars


def collect() -> dict[int, list[Puzzle]]:
    """By stars. Deals are sized for the fewest stars still wanted, and kept for what they earn."""
    lots, found = Shuffler(SEED), {stars: list[Puzzle]() for stars in puzzles.CARDS_BY_STARS}
    with click.progressbar(length=PUZZLES_A_STAR * len(found)) as bar:
        while wanted := [stars for stars in found if len(found[stars]) < PUZZLES_A_STAR]:
            puzzle = puzzles.attempt(wanted[0], lots)
            if not puzzle or puzzle.stars not in wanted:
                continue
            alike = [other for other in found[puzzle.stars] if other.idea == puzzle.idea]
            if len(alike) < MOST_OF_ONE_IDEA and puzzle not in alike:
                found[puzzle.stars].append(puzzle)
                bar.update(1)
    return found


def climb(ladder: list[Puzzle], found: list[Puzzle]) -> None:
    """Add these, shortest first, except that neighbours never share their idea."""
    left = sorted(found, key=lambda puzzle: (puzzle.moves, len(puzzle.hand)))
    while left:
        before = ladder[-1].idea if ladder else ""
        choices = [puzzle for puzzle in left if puzzle.idea != before]
        [(commonest, count)] = Counter(puzzle.idea for puzzle in left).most_common(1)
        if 2 * count > len(left):  # put off any longer, two of them would end up together
            choices = [puzzle for puzzle in choices if puzzle.idea == commonest]
        left.remove(choices[0])
        ladder.append(choices[0]._replace(number=len(ladder) + 1))


def main() -> None:
    ladder: list[Puzzle] = []
    for found in collect().values():
        climb(ladder, found)
    lines = ",\n".join(json.dumps(puzzle._asdict()) for puzzle in ladder)
    puzzles.LADDER_FILE.write_text(f"[\n{lines}\n]\n", "utf-8")


if __name__ == "__main__":
    main()

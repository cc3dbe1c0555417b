"""History, statistics and leaderboards. None of them reads more as the rounds pile up."""

import json
from collections import Counter
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any, NamedTuple

from cardgames_tui.rules import catalogue
from cardgames_tui.rules.values import STARTING_PURSE
from cardgames_tui.store.ledger import LOCAL_PLAYER, Purse, purse

CHART_POINTS = 120
NEWEST = 2**63 - 1


class Played(NamedTuple):
    id: int
    game: str
    variant: str
    finished: str
    role: str
    hand: str
    payment: int
    top_up: int
    purse: int | None
    practice: bool


class BestHand(NamedTuple):
    variant: str
    hand: str
    times: int


class Statistics(NamedTuple):
    purse: Purse
    roles: dict[str, tuple[int, int]]  # rounds and wins
    best_hands: list[BestHand]
    chart: list[int]  # the purse at evenly spaced rounds

    def as_json(self) -> dict[str, object]:
        totals = asdict(self.purse)
        roles = {
            role: {"rounds": rounds, "wins": wins} for role, (rounds, wins) in self.roles.items()
        }
        best_hands = [hand._asdict() for hand in self.best_hands]
        return {"purse": totals.pop("chips"), **totals, "roles": roles, "best_hands": best_hands}


class Standing(NamedTuple):
    player: str
    name: str
    net: int
    rounds: int
    wins: int


def history(
    database: Connection, player: str, game: str | None, limit: int, before: int = NEWEST
) -> list[Played]:
    rows = database.execute(
        f"""SELECT id, game, variant, finished, role, hand, payment, top_up, purse
        FROM results JOIN rounds ON id = round
        WHERE player = :player AND round < :before {"AND game = :game" if game else ""}
        ORDER BY round DESC LIMIT :limit""",
        {"player": player, "game": game, "before": before, "limit": limit},
    )
    return [Played._make((*row, row["purse"] is None)) for row in rows]


def exported(database: Connection, player: str, round_id: int) -> dict[str, Any] | None:
    row = database.execute(
        "SELECT * FROM results JOIN rounds ON id = round WHERE player = ? AND round = ?",
        (player, min(round_id, NEWEST)),
    ).fetchone()
    if row is None:
        return None
    record: dict[str, Any] = json.loads(row["record"])
    return {"id": round_id, "finished": row["finished"], **record, "seat": row["seat"]}


def statistics(database: Connection, player: str, game: str) -> Statistics:
    totals, variants = purse(database, player, game), catalogue.variants(game)
    roles: dict[str, tuple[int, int]] = {}
    hands: Counter[tuple[str, str]] = Counter()
    for row in database.execute(
        "SELECT * FROM tallies WHERE player = ? AND game = ?", (player, game)
    ):
        rounds, wins = roles.get(row["role"], (0, 0))
        roles[row["role"]] = rounds + row["rounds"], wins + row["wins"]
        if row["hand"] not in ("", *variants[row["variant"]].plain_kinds):
            hands[row["variant"], row["hand"]] += row["rounds"]
    best = sorted(hands, key=lambda held: variants[held[0]].kinds.index(held[1]))

    marks = sorted({totals.rounds * point // CHART_POINTS for point in range(CHART_POINTS + 1)})
    points = database.execute(
        f"""SELECT purse FROM results INDEXED BY results_by_count
        WHERE player = ? AND game = ? AND nth IN ({", ".join(map(str, marks))}) ORDER BY nth""",
        (player, game),
    )
    chart = [STARTING_PURSE, *(point["purse"] for point in points)]
    return Statistics(totals, roles, [BestHand(*held, hands[held]) for held in best], chart)


def leaderboard(database: Connection, game: str, limit: int) -> list[Standing]:
    """By net winnings, which a top-up can't raise."""
    rows = database.execute(
        """SELECT player, name, net, rounds, wins FROM purses JOIN players ON key = player
        WHERE game = ? AND player != ? ORDER BY net DESC LIMIT ?""",
        (game, LOCAL_PLAYER, limit),
    )
    return [Standing(*row) for row in rows]

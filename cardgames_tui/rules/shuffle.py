"""Uniform shuffles, from the operating system or from a seed."""

import hashlib
import os
from collections.abc import Iterable
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")
_WORD = 2**64


class Shuffler:
    """`random` doesn't promise the same shuffle in every Python version, so seeds use SHA-256."""

    def __init__(self, seed: int | None = None, deal: int = 0) -> None:
        self._key = None if seed is None else f"{seed}/{deal}"
        self._draws = count()

    def _word(self) -> int:
        if self._key is None:
            return int.from_bytes(os.urandom(8))
        return int.from_bytes(
            hashlib.sha256(f"{self._key}/{next(self._draws)}".encode()).digest()[:8]
        )

    def below(self, limit: int) -> int:
        while (word := self._word()) >= _WORD - _WORD % limit:
            pass  # the ragged end would favour small numbers
        return word % limit

    def shuffled(self, items: Iterable[Item]) -> tuple[Item, ...]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return tuple(order)

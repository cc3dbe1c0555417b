"""What one visitor may take. docs/hosting.md has the same figures for hosts."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    visitors: int = 200
    per_address: int = 16
    from_this_machine: int = 200  # a proxy or a tunnel makes everyone look local
    login_seconds: float = 120  # a first visitor spends some of it checking the fingerprint
    idle_seconds: float = 30 * 60
    columns: int = 200
    lines: int = 60
    keys_a_second: int = 40
    bytes_a_second: int = 1024
    burst_seconds: int = 3
    flood_bytes: int = 1_000_000  # ignored input, in all, after which the visitor is dropped
    unsent_bytes: int = 1_000_000


class TokenBucket:
    """A token bucket."""

    def __init__(self, a_second: float, burst_seconds: float) -> None:
        self._rate, self.most = a_second, a_second * burst_seconds
        self._left, self._counted = self.most, time.monotonic()

    def take(self, wanted: int, sparing: float = 0) -> int:
        """As many as there are, without going below `sparing`."""
        now = time.monotonic()
        self._left = min(self.most, self._left + (now - self._counted) * self._rate)
        self._counted = now
        granted = max(0, min(wanted, int(self._left - sparing)))
        self._left -= granted
        return granted

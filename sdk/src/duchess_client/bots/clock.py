"""The time left in a race, by the server's clock, since this machine's date may be wrong."""

import math
import time
from datetime import datetime

from ..types import Race


class RaceClock:
    def __init__(self) -> None:
        self._server_lead_s = -math.inf  # the server's time, less `time.monotonic()`

    def observe(self, race: Race) -> None:
        """Learn the server's time from a Race that it sent."""
        # Every timestamp is somewhat old when it is read, so the largest lead is the truest.
        lead_s = _seconds(race["server_time"]) - time.monotonic()
        self._server_lead_s = max(self._server_lead_s, lead_s)

    def seconds_left(self, race: Race) -> float:
        """Return the time left now, which is never more than there was when `race` was sent."""
        self.observe(race)
        now_s = _seconds(race["server_time"])
        if not race["paused"]:
            now_s = max(now_s, time.monotonic() + self._server_lead_s)
        return max(0.0, _seconds(race["ends_at"] or race["server_time"]) - now_s)


def _seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()

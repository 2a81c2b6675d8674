import asyncio
from types import SimpleNamespace

import pytest

from games.errors import RateLimited
from games.infra.limits import moves


def test_a_burst_of_100_then_20_a_second(settings, monkeypatch):
    settings.LIMITS, settings.REDIS_URL = True, ""
    now = [1000.0]
    monkeypatch.setattr(moves, "time", SimpleNamespace(monotonic=lambda: now[0]))

    async def exactly(count):
        for _ in range(count):
            await moves.spend("someone")
        with pytest.raises(RateLimited):
            await moves.spend("someone")

    asyncio.run(exactly(100))
    now[0] += 1
    asyncio.run(exactly(20))
    now[0] += 3600
    asyncio.run(exactly(100))

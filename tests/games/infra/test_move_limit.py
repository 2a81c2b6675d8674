import asyncio
from types import SimpleNamespace

import pytest

from games.errors import RateLimited
from games.infra.limits import moves


def test_a_burst_of_100_then_20_a_second(settings, monkeypatch):
    settings.LIMITS, settings.REDIS_URL = True, ""
    now, someone = [1000.0], moves.Mover("someone", "192.0.2.1")
    monkeypatch.setattr(moves, "time", SimpleNamespace(monotonic=lambda: now[0]))

    async def exactly(count):
        for _ in range(count):
            await moves.spend(someone)
        with pytest.raises(RateLimited):
            await moves.spend(someone)

    asyncio.run(exactly(100))
    now[0] += 1
    asyncio.run(exactly(20))
    now[0] += 3600
    asyncio.run(exactly(100))


def test_many_users_at_one_address_share_a_limit(settings, monkeypatch):
    settings.LIMITS, settings.REDIS_URL = True, ""
    monkeypatch.setattr(moves, "time", SimpleNamespace(monotonic=lambda: 1000.0))

    async def allowed(address, users):
        return sum(
            [await moves.count_up_to(moves.Mover(f"guest {n}", address), 100) for n in users]
        )

    assert asyncio.run(allowed("192.0.2.2", range(150))) == 2400
    assert asyncio.run(allowed("192.0.2.3", [149])) == 100

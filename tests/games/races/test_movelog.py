import asyncio

import pytest

from games.races import movelog


@pytest.fixture
def batches(monkeypatch):
    stored = []
    monkeypatch.setattr(
        movelog, "insert", lambda batch: stored.append(batch) or [True] * len(batch)
    )
    return stored


def test_a_busy_log_gathers_more_moves_for_its_next_commit(batches):
    async def play():
        log = movelog.MoveLog()
        first = log.append("a")
        await asyncio.sleep(0)  # its commit begins
        second = log.append("b")
        await first
        return await asyncio.gather(second, log.append("c"))

    assert asyncio.run(play()) == [True, True]
    assert batches == [["a"], ["b", "c"]]


def test_a_lone_move_and_a_full_batch_wait_for_no_others(batches, monkeypatch):
    monkeypatch.setattr(movelog, "_GATHER_S", 3600)

    async def play():
        log = movelog.MoveLog()
        for move in "ab":
            await log.append(move)
        await asyncio.gather(*map(log.append, range(2 * movelog.MAX_BATCH_SIZE)))

    asyncio.run(asyncio.wait_for(play(), 20))
    assert [len(batch) for batch in batches] == [1, 1, *[movelog.MAX_BATCH_SIZE] * 2]

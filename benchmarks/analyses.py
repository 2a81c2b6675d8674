"""How long a player waits for an analysis while the solver has others to work out."""

import asyncio
from time import perf_counter

from tests.support.lines import SEED

from .regulars import await_analysis
from .service import alternate
from .table import Row
from .targets import product
from .visitor import guests_of

_LEAVERS_A_SECOND, _LEAVERS = 4, 600


async def large_race() -> list[Row]:
    """Whether the analysis of the largest race holds up that of the smallest."""

    async def analysis_of_one_move() -> float:
        race_id = (await host.api("POST", "/races", seats=1, countdown_s=0, seed=SEED))["id"]
        await host.api("POST", f"/races/{race_id}/ready")
        for seq, move in enumerate(["r1-f", "stop"], 1):
            await host.api("POST", f"/races/{race_id}/moves", seq=seq, move=move)
        began = perf_counter()
        await analysis_status(race_id)
        events = await host.connect("/events")
        await events.until("inbox")
        events.say(type="watch", topic=f"analysis:{race_id}")
        await events.until("analysis", lambda analysis: analysis["status"] != "pending")
        host.close_sockets()
        return perf_counter() - began

    async def analysis_status(race_id: str) -> str:
        return str((await host.api("GET", f"/races/{race_id}/analysis"))["status"])

    with product() as target:
        [host], large = await guests_of(target.port, 1), target.store("long_race", 64, 5000)
        [alone] = await alternate(analysis_of_one_move, times=3)
        await analysis_status(large)
        [beside] = await alternate(analysis_of_one_move, times=3)
        assert await analysis_status(large) == "pending", "the large one finished too soon to tell"
    return [
        Row("The wait for a one-move race's analysis", alone, " s"),
        Row("  while a race of 64 × 5,000 moves is analysed", beside, " s"),
    ]


async def backlog() -> list[Row]:
    """Whether a player who stays on the result page is held up by those who have left theirs."""

    async def wait_for_one() -> float:
        race_id, events = race_ids.pop(), await stayer.connect("/events")
        began = perf_counter()
        await await_analysis(stayer, events, race_id)
        stayer.close_sockets()
        return perf_counter() - began

    async def ask_and_leave() -> None:
        for _ in range(_LEAVERS):
            await leaver.api("GET", f"/races/{race_ids.pop()}/analysis")
            await asyncio.sleep(1 / _LEAVERS_A_SECOND)

    with product() as target:
        race_ids = target.store("timed_out_races", _LEAVERS + 20, 2, 60)
        stayer, leaver = await guests_of(target.port, 2)
        [alone] = await alternate(wait_for_one, times=3)
        leaving = asyncio.create_task(ask_and_leave())
        await asyncio.sleep(15)
        [beside] = await alternate(wait_for_one, times=3)
        assert leaving.cancel(), "the others stopped asking too soon to tell"
    return [
        Row("The wait for the analysis of a race of two", alone, " s"),
        Row(f"  while {_LEAVERS_A_SECOND} a second ask for theirs and leave", beside, " s"),
    ]

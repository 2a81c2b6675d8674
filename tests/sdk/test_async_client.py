import asyncio
import inspect

import pytest

from duchess_client import ApiError, AsyncClient, Client, Unreachable
from tests.support.lines import WIN
from tests.support.needs import eventually
from tests.support.ports import free_port


async def solo(client):
    race = await client.create_race(seed="winter", seats=1, countdown_s=0)
    return (await client.ready(race["id"]))["id"]


def test_both_clients_have_the_same_methods():
    def methods(kind):
        found = inspect.getmembers(kind, inspect.isroutine)
        return {
            name: list(inspect.signature(method).parameters.values())
            for name, method in found
            if not name.startswith("_")
        }

    assert methods(Client) == methods(AsyncClient)


def test_many_races_are_won_at_once_on_one_thread(server):
    async def win(client):
        async with client.connect(await solo(client)) as live:
            await live.play(*WIN)
            return (await live.wait_for_finish())["players"][0]["status"]

    async def main():
        async with await AsyncClient.guest(server.url) as client:
            assert await asyncio.gather(*(win(client) for _ in range(8))) == ["won"] * 8
            me = (await client.me())["id"]
            races = [race async for race in client.finished_races(me, replays=True)]
            assert len(races) == len([race async for race in client.races(player=me)]) == 8
            assert (await client.verify(races[0]["replay"]))["verified"]

    asyncio.run(main())


def test_one_task_watches_while_another_reads(server):
    async def main():
        async with AsyncClient(server.url) as client:
            events = await client.events()
            assert await events.next_event(0.05) is None
            reading = asyncio.create_task(events.next_event(20))
            await asyncio.sleep(0)
            await events.watch("public")
            assert await reading == {"type": "watching", "topic": "public"}
            await events.close()

    asyncio.run(main())


def test_what_cannot_pass_is_raised(server):
    async def main():
        with pytest.raises(Unreachable):
            await AsyncClient.guest(f"http://127.0.0.1:{free_port()}", patience=0.5)
        with pytest.raises(ApiError, match="not_found"):
            await AsyncClient(server.url).connect("nothing")
        with pytest.raises(ApiError, match="not_found"):
            await anext(AsyncClient(server.url).finished_races("nobody"))

    asyncio.run(main())


def test_the_blocking_client_works_where_a_loop_is_running(server):
    async def as_in_a_notebook():
        client = Client.guest(server.url)
        race_id = client.ready(client.create_race(seats=1, countdown_s=0)["id"])["id"]
        with client.connect(race_id) as live:
            live.play("stop")
        return next(client.finished_races(client.me()["id"]))["id"] == race_id

    assert asyncio.run(as_in_a_notebook())


def test_closing_ends_another_tasks_reading(server):
    async def main():
        async with await AsyncClient.guest(server.url) as client:
            events = await client.events()
            has_heard = asyncio.Event()

            async def read():
                async for _ in events:
                    has_heard.set()

            reading = asyncio.create_task(read())
            await has_heard.wait()
            await events.close()
            await asyncio.wait_for(reading, 20)

    asyncio.run(main())


def test_a_cancelled_moves_answer_is_not_taken_for_the_next_ones(server, line):
    async def main():
        direct = await AsyncClient.guest(server.url)
        race_id = await solo(direct)
        async with AsyncClient(line.url, direct.token).connect(race_id) as live:
            await live.play("r1-f")
            line.holding = True
            drawing = asyncio.create_task(live.play("draw"))
            await asyncio.to_thread(eventually, lambda: seq_in(race_id, direct.token) == 2)
            drawing.cancel()
            await asyncio.wait([drawing])
            line.holding = False
            game = await live.play("stop")
        assert (game["seq"], game["status"]) == (3, "stopped")

    def seq_in(race_id, token):
        return Client(server.url, token).game(race_id)["seq"]

    asyncio.run(main())

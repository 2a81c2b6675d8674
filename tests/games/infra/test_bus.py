import asyncio
import threading

import pytest

from games.infra.bus.local import LocalBus
from tests.support.clients import Client
from tests.support.needs import eventually


def serve(bus, exchange):
    async def main():
        running = asyncio.create_task(bus.run())
        await asyncio.sleep(0.05)
        try:
            return await exchange()
        finally:
            running.cancel()
            await asyncio.wait([running])

    return asyncio.run(main())


@pytest.fixture
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("bus") / "s"


def test_a_listeners_fault_reaches_neither_the_publisher_nor_other_listeners(path, caplog):
    bus, heard = LocalBus(path), []

    async def exchange():
        with (
            bus.subscription("race", lambda message: 1 / 0),
            bus.subscription("race", heard.append),
        ):
            bus.publish("race", {"number": 1})

    serve(bus, exchange)
    assert heard == [{"number": 1}]
    assert "ZeroDivisionError" in caplog.text


def test_nothing_is_dropped_and_nothing_is_left(path):
    bus, heard = LocalBus(path), []

    async def exchange():
        with bus.subscription("race", heard.append):
            for number in range(500):
                bus.publish("race", {"number": number})
        bus.publish("race", {"number": -1})
        bus.publish("a topic that nobody wants", {})

    serve(bus, exchange)
    assert [message["number"] for message in heard] == list(range(500))
    assert (bus.listeners, path.exists()) == ({}, False)


@pytest.mark.parametrize("is_another_process", [False, True])
def test_listeners_hear_in_order_and_on_the_event_loop(path, is_another_process):
    bus, heard = LocalBus(path), []
    sender = LocalBus(path) if is_another_process else bus

    async def exchange():
        with bus.subscription(
            "race", lambda each: heard.append((each["n"], threading.get_ident()))
        ):
            await asyncio.to_thread(lambda: [sender.publish("race", {"n": n}) for n in range(50)])
            # Awaiting a thread that has already finished need not give the loop a turn.
            await asyncio.sleep(0)

    serve(bus, exchange)
    assert heard == [(number, threading.get_ident()) for number in range(50)]


def test_a_second_server_leaves_the_first_its_socket(path):
    bus, heard = LocalBus(path), []

    async def exchange():
        await asyncio.to_thread(serve, LocalBus(path), lambda: asyncio.sleep(0))
        with bus.subscription("race", heard.append):
            await asyncio.to_thread(LocalBus(path).publish, "race", {})

    serve(bus, exchange)
    assert heard == [{}]


def test_a_command_needs_no_server(path):
    LocalBus(path).publish("race", {})
    assert not path.exists()


def test_a_worker_serves_where_no_socket_can_be_made(tmp_path):
    bus, heard = LocalBus(tmp_path / ("long" * 40)), []

    async def exchange():
        with bus.subscription("race", heard.append):
            bus.publish("race", {})

    serve(bus, exchange)
    assert heard == [{}]


def test_a_management_command_reaches_open_sockets(own_server, tmp_path_factory):
    # The sweeps that make up for a lost message are put off, so only the bus can tell.
    waits = '{"socket_repair": 600, "access_recheck": 600}'
    data = tmp_path_factory.mktemp("d")  # a socket's path must be short
    server = own_server({"TEST_WAITS": waits, "DUCHESS_DATA_DIR": str(data)}).start()
    ann, bob = (Client.guest(server.url) for _ in range(2))
    race_id = ann.post("/races")["id"]
    bob.post(f"/races/{race_id}/join")
    with ann.socket(race_id) as anns, bob.socket(race_id) as bobs:
        assert len(anns.until("race")["players"]) == len(bobs.until("race")["players"]) == 2
        script = f"from games.moderation.bans import ban; ban(User.objects.get(pk='{bob.id}'))"
        done = server.manage("shell", "-c", script)
        assert done.returncode == 0, done.stderr
        assert bobs.until("error")["code"] == "unauthenticated"
        eventually(lambda: len(anns.until("race")["players"]) == 1)

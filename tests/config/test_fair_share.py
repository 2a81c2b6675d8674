"""One address asks for too much, and another is still served."""

import asyncio
import socket
import threading
from contextlib import ExitStack

import httpx
import pytest

from api.deals import views as deal_views
from api.replays import views as replay_views
from games.deals import pool
from games.errors import RateLimited, Unavailable
from games.infra import offload
from games.infra.addresses import current_address
from games.infra.limits import lanes, windows
from games.infra.limits.shares import Share
from games.modes.daily import services as daily
from games.modes.quick import queue
from games.modes.series import services as series
from tests.support import web
from tests.support.lines import WIN
from tests.support.needs import eventually
from tests.support.services import account, stock_pool

NEIGHBOUR = {"X-Forwarded-For": "192.0.2.1"}  # as a proxy on loopback names another client


@pytest.fixture
def limited(settings):
    settings.LIMITS, settings.REDIS_URL = True, ""


def sent(url, request_line, *headers):
    line = socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=20)
    line.sendall(
        "\r\n".join([f"{request_line} HTTP/1.1", "Host: 127.0.0.1", *headers, "\r\n"]).encode()
    )
    return line


def test_a_flood_waits_in_its_own_queue_and_then_gets_429(limited, patchable_server, monkeypatch):
    served, may_go_on = [], threading.Semaphore(0)

    def get_deal(name):
        may_go_on.acquire(timeout=20)
        served.append(name)
        return original(name)

    original, share = deal_views.get_deal, lanes.READS.share
    monkeypatch.setattr(deal_views, "get_deal", get_deal)
    monkeypatch.setattr(share, "max_pending", 30)
    with ExitStack() as stack:
        flood = [
            stack.enter_context(sent(patchable_server, "GET /api/v1/deals/flood"))
            for _ in range(31)
        ]
        assert b" 429 " in flood[-1].recv(4096)
        page = web.get(patchable_server)
        assert (page.status_code, "from your network" in page.text) == (429, True)
        other = stack.enter_context(
            sent(patchable_server, "GET /api/v1/deals/other", "X-Forwarded-For: 192.0.2.1")
        )
        eventually(lambda: len(share._queues) == 2)
        may_go_on.release(31)
        assert all(b" 404 " in line.recv(4096) for line in (other, *flood[:-1]))
    assert served.index("other") < 10


def test_stalled_uploads_hold_up_only_their_own_address(limited, patchable_server):
    def upload(**headers):
        return web.post(
            f"{patchable_server}/api/v1/replays/verify", content=b" " * 70_000, headers=headers
        )

    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(
                sent(patchable_server, "POST /api/v1/replays/verify", "Content-Length: 999999")
            )
        eventually(lambda: upload().status_code == 429)
        assert upload(**NEIGHBOUR).json()["code"] == "invalid"


def test_a_share_is_freed_however_a_request_ends(limited):
    share = Share(at_once=1, max_pending=2)

    async def hold():
        async with share.slot("here"):
            await asyncio.Event().wait()

    async def crowd():
        tasks = [asyncio.create_task(hold()) for _ in range(3)]
        with pytest.raises(RateLimited):
            await tasks[-1]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    asyncio.run(crowd())
    assert share._queues == {}


def test_a_stream_that_is_not_read_is_dropped(patchable_server, settings, monkeypatch):
    settings.WAITS = settings.WAITS._replace(stalled_reader=0.5)
    has_ended = threading.Event()

    async def endless(start):
        try:
            while True:
                yield b"x" * 10_000
                await asyncio.sleep(0.001)
        finally:
            has_ended.set()

    monkeypatch.setattr(replay_views.streams, "stream_public_replays", endless)
    with sent(patchable_server, "GET /api/v1/replays"):
        assert has_ended.wait(20)


@pytest.fixture
def asking_from(services, limited):
    yield current_address.set
    current_address.set(None)


def count_until_refused(act):
    for count in range(5000):
        try:
            act(count)
        except (RateLimited, Unavailable) as refusal:
            return count, refusal.code
    raise AssertionError("It was never refused.")


def test_many_users_at_one_address_share_its_limits(asking_from):
    asking_from("192.0.2.10")
    assert count_until_refused(lambda n: windows.NEW_RACES.spend(f"guest {n % 150}")) == (
        1200,
        "rate_limited",
    )
    asking_from("192.0.2.11")
    windows.NEW_RACES.spend("guest 0")


def test_no_address_can_empty_the_pool_of_deals(asking_from, settings):
    settings.POOL_SIZE = 80
    stock_pool(80)
    asking_from("192.0.2.12")
    assert count_until_refused(lambda _: pool.order_deal(winnable=True)) == (50, "rate_limited")
    waiting = count_until_refused(
        lambda _: pool.order_deal(winnable=True, claim=pool.Claim.CAN_WAIT)
    )
    assert waiting == (10, "unavailable")
    asking_from("192.0.2.13")
    assert pool.order_deal(difficulty="easy")[0].line


def test_the_daily_deal_is_found_even_if_the_pool_is_empty(services, settings, monkeypatch):
    settings.POOL_SIZE = 4
    monkeypatch.setattr(
        offload, "ask_solver", lambda job, variant, seeds, _: [(seeds[0], "easy", WIN)]
    )
    assert daily.enter(account())[0].deal.line == WIN


def test_a_refusal_is_not_logged_as_an_error(services, client, caplog):
    client.force_login(account())
    assert client.post("/api/v1/daily", {}, "application/json").status_code == 503
    assert caplog.records == []


def test_what_draws_deals_later_is_counted_against_its_address_now(asking_from):
    asking_from("192.0.2.14")
    host = account()

    def join_queue(_):
        queue.wait(host)
        queue.withdraw(host)

    assert count_until_refused(join_queue) == (600, "rate_limited")
    made = count_until_refused(lambda _: series.create_series(host, 20, {}, {"seats": 2}))
    assert made == (60, "rate_limited")

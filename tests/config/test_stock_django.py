"""Ordinary Django code works on this site's server. This module is also its URLconf."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import connection, transaction
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.utils import timezone

from config.urls import urlpatterns as site
from games.infra.threads import in_thread
from games.models import Deal, User
from games.races import lobby
from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.lines import WIN

has_arrived, may_go_on = threading.Semaphore(0), threading.Event()


def pause():
    has_arrived.release()
    may_go_on.wait(20)


def a_file(request):
    return FileResponse(open(__file__, "rb"))  # noqa: PTH123


def a_generator(request):
    return StreamingHttpResponse(f"{User.objects.count() + number} " for number in range(3))


def an_endless_stream(request):
    async def lines():
        try:
            while True:
                yield "more\n"
                await asyncio.sleep(0.01)
        finally:
            has_arrived.release()

    return StreamingHttpResponse(lines())


async def a_time_zone(request):
    with timezone.override("Asia/Tokyo"):
        return HttpResponse(await in_thread(timezone.get_current_timezone_name))


def a_slow_hook(request):
    with transaction.atomic():
        User.objects.create(name="Early")
        transaction.on_commit(pause)
    return HttpResponse()


def a_write(request):
    has_arrived.release()
    with transaction.atomic():
        return HttpResponse(User.objects.update(appears_offline=True))


@transaction.atomic
def a_service_in_a_transaction(request):
    """This is how the admin calls a service for each of its forms."""
    has_arrived.release()
    may_go_on.wait(0.5)  # long enough for a move to come and wait
    return HttpResponse(lobby.create_race(User.objects.first(), Deal.objects.first()).status)


a_write.csrf_exempt = True
views = [a_file, a_generator, an_endless_stream, a_time_zone]
views += [a_slow_hook, a_write, a_service_in_a_transaction]
inner = [path(view.__name__, view) for view in views]
urlpatterns = [path("api/", include([path("v1/stock/", include(inner))])), *site]

pytestmark = [
    pytest.mark.urls(__name__),
    pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume"),
]


@pytest.fixture
def call(patchable_server, settings):
    """Start a request to one of the views above, and return the future of its response."""
    settings.LIMITS, settings.REDIS_URL = True, ""
    may_go_on.clear()
    while has_arrived.acquire(blocking=False):
        pass
    with ThreadPoolExecutor(20) as pool:
        yield lambda view, method="GET": pool.submit(
            httpx.request, method, f"{patchable_server}/api/v1/stock/{view.__name__}", timeout=30
        )
        may_go_on.set()


def test_a_view_can_return_a_file(call):
    assert call(a_file).result().text.startswith('"""Ordinary Django code')


def test_a_view_can_stream_from_a_generator(call):
    assert call(a_generator).result().text == "0 1 2 "


def test_a_stream_stops_when_its_client_disconnects(call, patchable_server):
    with web.stream("GET", f"{patchable_server}/api/v1/stock/an_endless_stream") as response:
        assert next(response.iter_lines()) == "more"
    assert has_arrived.acquire(timeout=20)


def test_an_async_view_keeps_its_time_zone_in_a_thread(call):
    assert call(a_time_zone).result().text == "Asia/Tokyo"


def test_a_transaction_around_a_service_fails_no_move(call, patchable_server):
    ann = Client.guest(patchable_server)
    race_id = running_race(ann)
    made = call(a_service_in_a_transaction)
    assert has_arrived.acquire(timeout=20)
    assert ann.play(race_id, WIN[:2])["seq"] == 2
    assert made.result().text == "waiting"


def test_moves_do_not_wait_for_commit_hooks(call, patchable_server):
    ann = Client.guest(patchable_server)
    race_id = running_race(ann)
    hooked = call(a_slow_hook)
    assert has_arrived.acquire(timeout=20)
    assert ann.play(race_id, WIN[:2])["seq"] == 2
    assert not hooked.done()


def test_a_page_loads_while_many_requests_wait_to_write(call, patchable_server):
    Client.guest(patchable_server)
    with transaction.atomic():
        User.objects.update(appears_offline=False)
        writes = [call(a_write, "POST") for _ in range(12)]
        for _ in range(2):
            assert has_arrived.acquire(timeout=20)
        assert web.get(patchable_server).status_code == 200
        assert not any(write.done() for write in writes)
    assert [write.result().text for write in writes] == ["1"] * 12


def test_a_transaction_that_fails_or_is_closed_lets_others_write(transactional_db):
    def write():
        try:
            return User.objects.create(name="Ann").name
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other:
        with pytest.raises(ZeroDivisionError), transaction.atomic():
            User.objects.create(name=1 / 0)
        assert other.submit(write).result() == "Ann"
        with transaction.atomic():
            connection.close()
        assert other.submit(write).result() == "Ann"

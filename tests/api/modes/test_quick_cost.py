"""What one quick match costs the database, from the queue to its replay."""

import traceback

from django.db.backends.utils import CursorWrapper

from games.infra.scheduler import current_job
from games.replays.keys import get_or_create_signing_key
from tests.support import web
from tests.support.clients import Client, cookie_header
from tests.support.lines import SEED, WIN
from tests.support.services import stock_pool

MAX_STATEMENTS = 100

# A worker polls at the same rate however many matches it has. These jobs also act on each match.
ACTING_JOBS = {"advance_races_forever", "feed_sockets_forever", "poll_queue"}
POLLS = {"due_race_ids", "recorded_since", "users_to_poll", "beat"}


class Page:
    """A player whose requests and sockets are those of the site's own pages."""

    def __init__(self, url):
        self.http = web.Client(base_url=url, headers={"Page-Language": "en"})
        self.http.get("/quick")
        self.post("/guest")
        self.headers = cookie_header(self.http) | {"Origin": url}
        self.client = Client(url)
        self.events = self.client.events(headers=self.headers)
        self.events.until("inbox")
        self.events.settle()  # The greeting goes on after the inbox, and is no part of a match.

    def post(self, path, body=None):
        csrf = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        self.http.post(path, json=body, headers=csrf).raise_for_status()


def next_notices(page):
    while (message := page.events.next())["type"] != "notices":
        pass
    return message["notices"]


def play_quick_match(winner, loser):
    pages = [winner, loser]
    for page in pages:
        page.events.send(type="queue")
        answer = page.events.until("queue")
    race_id = answer["race"]
    winner.events.until("queue", race=race_id)
    path = f"/api/v1/races/{race_id}"

    sockets = [page.client.socket(race_id, page.headers) for page in pages]
    for page, socket in zip(pages, sockets, strict=True):
        socket.until("race")
        page.post(f"{path}/ready", {"while_connected": True})
    for socket, moves in zip(sockets, [WIN[:3], WIN[:1]], strict=True):
        socket.until("game")
        for seq, move in enumerate([*moves, "stop"], 1):
            socket.play([move], seq)

    [result] = next_notices(winner)
    winner.post("/api/v1/me/notices/read", {"ids": [result["id"]]})
    assert next_notices(winner) == []
    for page, socket, boards in zip(pages, sockets, [[0], [1, 0]], strict=True):
        socket.until("race", status="finished")
        for part in ["", *(f"/boards/{seat}" for seat in boards)]:
            page.http.get(f"{path}/replay{part}").raise_for_status()
        socket.connection.close()


def test_a_quick_match_costs_at_most_100_statements(patchable_server, monkeypatch, settings):
    settings.LIMITS, settings.REDIS_URL = True, ""
    stock_pool(1, SEED)
    get_or_create_signing_key()  # as `duchess serve` does
    pages, counted, execute = [Page(patchable_server) for _ in range(2)], [], CursorWrapper.execute

    def count(cursor, sql, *parameters):
        is_poll = current_job.get() not in {None, *ACTING_JOBS} or any(
            frame.f_code.co_name in POLLS for frame, _ in traceback.walk_stack(None)
        )
        if not (is_poll or sql.lstrip().startswith("INSERT INTO games_move")):
            counted.append(
                sql[:12] + sql.partition(" FROM ")[2][:40] if "SELECT" in sql else sql[:50]
            )
        return execute(cursor, sql, *parameters)

    monkeypatch.setattr(CursorWrapper, "execute", count)
    play_quick_match(*pages)
    assert 50 < len(counted) <= MAX_STATEMENTS, "\n".join(counted)

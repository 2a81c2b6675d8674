"""Shorthand for calling the services in this process."""

import json
import re
from itertools import count
from unittest.mock import patch

from asgiref.sync import async_to_sync
from django.core.management import call_command
from django_tasks_db.models import DBTaskResult

from games.accounts import services as accounts
from games.deals.services import make_deal, secret_seed
from games.models import PooledDeal
from games.modes.daily import services as daily
from games.modes.quick import queue
from games.notices.selectors import unread_view
from games.races import lobby, play
from games.races.locking import advance_race
from games.races.selectors import race_view
from games.replays import services as replays

from .lines import SEED, WIN


def waiting_race(players=2, seed=SEED, variant="duchess", **options):
    users = [accounts.create_guest(f"Player {number}") for number in range(players)]
    options = {"seats": players, "countdown_s": 0} | options
    race = lobby.create_race(users[0], make_deal(variant, seed)[0], **options)
    for user in users[1:]:
        lobby.join(race.id, user)
    return race.id, *users


def started_race(players=2, **options):
    race_id, *users = waiting_race(players, **options)
    lobby.start(race_id, users[0])
    return race_id, *users


def submit(race_id, user, moves, first=1):
    async def each():
        return [await play.submit(race_id, user.id, *move) for move in enumerate(moves, first)]

    return async_to_sync(each)()[-1]


def submit_as_a_person(race_id, user, moves, clock, seconds):
    """Submit moves over this many seconds in all, pausing after each draw as a person would."""
    clock.advance(seconds - 0.25 * moves[:-1].count("draw"))
    for seq, (before, move) in enumerate(zip(["", *moves], moves, strict=False), 1):
        clock.advance(0.25 * (before == "draw"))
        submit(race_id, user, [move], first=seq)


def view(race_id):
    return race_view(advance_race(race_id))


def column(race_id, field):
    return [player[field] for player in view(race_id)["players"]]


def verified_replay(race_id):
    data = replays.get_or_create_replay(race_id)
    assert replays.verify(data)["verified"]
    return json.loads(data)


def stock_pool(size=1, seed=None):
    """Fill the deal pool without the solver. The stored winning line is valid only for SEED."""
    PooledDeal.objects.bulk_create(
        PooledDeal(variant="duchess", difficulty="easy", seed=seed or secret_seed(), line=WIN)
        for _ in range(size)
    )


def run_queued_tasks():
    """Run the task queue's worker until the queue is empty."""
    with patch("signal.signal"):  # it would keep Ctrl-C for itself
        call_command("db_worker", "--batch", "--no-startup-delay", "--no-reload", verbosity=0)
    assert not DBTaskResult.objects.failed()


_numbers = count(1)


def account(name=None, **options):
    return accounts.register(name or f"Account {next(_numbers)}", "a long enough phrase", **options)


def begin(race_id, users, clock):
    for user in users:
        lobby.set_ready(race_id, user)
    clock.advance(view(race_id)["countdown_s"])


def finish_in_order(race_id, users, clock):
    """Make the users finish in this order: each scores one card a second later, then stops."""
    for user in users:
        clock.advance(1)
        submit(race_id, user, ["r1-f", "stop"])


def paired(one, other, clock):
    """Pair two users in a quick match, whatever their ratings, and return the race's id."""
    stock_pool()
    assert queue.wait(one) is None
    clock.advance(20)
    race_id = queue.wait(other)
    assert race_id == queue.wait(one) is not None
    return race_id


def quick_match(winner, loser, clock):
    race_id = paired(winner, loser, clock)
    begin(race_id, [winner, loser], clock)
    finish_in_order(race_id, [winner, loser], clock)
    return race_id


def play_daily(user, clock):
    begin(race_id := daily.enter(user)[0].id, [user], clock)
    finish_in_order(race_id, [user], clock)


def told(user):
    """Return the text of the user's unread notices, oldest first."""
    unread = reversed(unread_view(user.id)["notices"])
    return [re.sub("[\u2068\u2069]", "", str(notice["message"])) for notice in unread]

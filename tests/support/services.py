"""Shorthand for calling the services in this process."""

import json

from asgiref.sync import async_to_sync

from games.selectors.races import race_view
from games.services import accounts, lobby, play, replays, schedule
from games.services.deals import make_deal

from .lines import SEED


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


def view(race_id):
    return race_view(schedule.current_race(race_id))


def column(race_id, field):
    return [player[field] for player in view(race_id)["players"]]


def verified_replay(race_id):
    data = replays.replay_file(race_id)
    assert replays.verify(data)["verified"]
    return json.loads(data)

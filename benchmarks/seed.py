"""Fills a database for a load. Run as a process, with a function's name and its numbers."""

import json
import logging
import secrets
import sys
import time
from datetime import timedelta

from config.commands.manage import use_settings
from config.startup import prepare

use_settings()
prepare()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from games import clock  # noqa: E402
from games.accounts.names import random_name  # noqa: E402
from games.accounts.selectors import token_digest  # noqa: E402
from games.deals.services import make_deal  # noqa: E402
from games.models import Deal, Game, Move, Race, Rating, Token, User  # noqa: E402
from games.modes.daily.models import Attempt  # noqa: E402
from games.modes.daily.results import list_results  # noqa: E402
from games.races.locking import advance_race  # noqa: E402
from games.races.raceclock import sync_from_database  # noqa: E402
from tests.support.lines import SEED, move_at  # noqa: E402

DAY_MS = 86_400_000


def running_races(count: int, seats: int, played: int) -> list[tuple[str, list[str]]]:
    """Each race's id, and its players' tokens."""
    sync_from_database()
    deal, made = make_deal("duchess", SEED)[0], []
    for _ in range(count):
        users = User.objects.bulk_create(User(name=random_name()) for _ in range(seats))
        tokens = [_token_for(user) for user in users]
        race = Race.objects.create(
            deal=deal, host=users[0], status="running", seats=seats, sealed=False,
            starts_at=clock.to_datetime(clock.race_ms() + clock.lag_ms()),
            clock_lag_ms=clock.lag_ms(), deadline_ms=DAY_MS, due=clock.race_ms() + DAY_MS,
        )  # fmt: skip
        games = Game.objects.bulk_create(Game(race=race, user=u, status="playing") for u in users)
        Move.objects.bulk_create(
            Move(game=game, seq=seq, move=move_at(seq))
            for game in games
            for seq in range(1, played + 1)
        )
        made.append((race.id, tokens))
    return made


def finished_races(count: int, regular: User | None = None) -> None:
    """Races of two with ten moves each, among a tenth as many users. One in three is public.

    With a `regular`, all are public and theirs.
    """
    users = User.objects.bulk_create(User(name=random_name()) for _ in range(count // 10))
    seeds = [secrets.token_hex(32) for _ in range(count)]
    deals = Deal.objects.bulk_create(
        Deal(variant="duchess", seed=seed, commitment=seed, sealed=False) for seed in seeds
    )
    races = Race.objects.bulk_create(
        Race(
            deal=deal, host=users[number % len(users)], status="finished", sealed=True,
            public=bool(regular) or number % 3 == 0, deadline_ms=0,
            created_at=clock.now() - timedelta(minutes=number),
        )
        for number, deal in enumerate(deals)
    )  # fmt: skip
    Game.objects.bulk_create(
        Game(
            race=race,
            user=regular if regular and seat else users[(number + seat) % len(users)],
            status="stopped",
            place=1 + seat,
        )
        for number, race in enumerate(races)
        for seat in range(2)
    )
    with connection.cursor() as cursor:
        cursor.execute("""
            WITH RECURSIVE n(seq) AS (SELECT 1 UNION ALL SELECT seq + 1 FROM n WHERE seq < 10)
            INSERT INTO games_move (game_id, seq, move, ms, score, best, best_ms)
            SELECT id, n.seq, 'draw', 0, 0, 0, 0 FROM games_game, n
            WHERE status = 'stopped' AND id NOT IN (SELECT game_id FROM games_move)
        """)


def veteran(count: int) -> tuple[str, str]:
    """The id and token of a user with this many rated races, against a tenth as many opponents."""
    [user] = _accounts(1)
    finished_races(count, regular=user)
    races = list(Race.objects.filter(games__user=user).order_by("created_at"))
    for order, race in enumerate(races, Race.objects.count()):
        race.rated, race.rating_order = True, order
    Race.objects.bulk_update(races, ["rated", "rating_order"], batch_size=200)
    user.games.update(rating_before=1500, rating_after=1510)
    return user.id, _token_for(user)


def regular(count: int) -> dict[str, str]:
    """The cookies of a user who has played this many races, one every two hours."""
    [user] = _accounts(1)
    finished_races(count, regular=user)
    races = list(Race.objects.filter(games__user=user).order_by("games"))
    for age, race in enumerate(reversed(races), 1):
        race.starts_at = clock.now() - timedelta(hours=2 * age)
    Race.objects.bulk_update(races, ["starts_at"], batch_size=200)
    user.games.filter(pk__in=user.games.values_list("pk", flat=True)[::2]).update(status="won")
    browser = Client()
    browser.force_login(user)
    return {name: cookie.value for name, cookie in browser.cookies.items()}


def tables(count: int) -> str:
    """Rates this many accounts, and has each play today's deal. Returns the last one's token."""
    users, deal = _accounts(count), make_deal("duchess", None)[0]
    Rating.objects.bulk_create(
        Rating(user=user, mu=25, sigma=2, races=30, shown=2000 - place * 1000 // count)
        for place, user in enumerate(users)
    )
    tries = Race.objects.bulk_create(
        Race(
            kind="daily", shares_deal=True, deal=deal, host=user, status="finished", seats=1,
            sealed=True, deadline_ms=0,
        )
        for user in users
    )  # fmt: skip
    Attempt.objects.bulk_create(
        Attempt(race=race, day=clock.today(), user=race.host) for race in tries
    )
    Game.objects.bulk_create(
        Game(
            race=race, user=race.host, status="stopped", place=1,
            best=52 - place * 52 // count, best_ms=place,
        )
        for place, race in enumerate(tries)
    )  # fmt: skip
    list_results(Game.objects.all())
    return _token_for(users[-1])


def long_race(seats: int, moves: int) -> str:
    """Make a timed-out race with this many moves by each player, and return its id."""
    [(race_id, _)] = running_races(1, seats, moves)
    transaction.on_commit(lambda: _time_out(race_id))
    return race_id


def _time_out(race_id: str) -> None:
    # A long seeding is an outage to the server, and no race ends until its clock runs again.
    while Race.objects.filter(pk=race_id, status=Race.Status.RUNNING).update(deadline_ms=0, due=0):
        sync_from_database()
        advance_race(race_id)
        time.sleep(0.1)


def races(count: int, seats: int, played: int, finished: int) -> list[tuple[str, list[str]]]:
    if finished:
        finished_races(finished)
    return running_races(count, seats, played)


def _accounts(count: int) -> list[User]:
    names = [secrets.token_hex(8) for _ in range(count)]
    return User.objects.bulk_create(User(name=name, handle=name) for name in names)


def _token_for(user: User) -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(user=user, scopes=["read", "play"], digest=token_digest(token))
    return token


if __name__ == "__main__":
    logging.disable(logging.INFO)  # a line for each race would bury the table
    with transaction.atomic():
        print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
    if connection.vendor == "postgresql":  # as autovacuum has, on a site that grew to this size
        connection.cursor().execute("ANALYZE")

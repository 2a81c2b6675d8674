"""Fills a database for a load. Run as a process, with the server's environment."""

import json
import secrets
import sys
from datetime import timedelta

from config.commands.manage import use_settings
from config.startup import prepare

use_settings()
prepare()

from django.db import connection, transaction  # noqa: E402

from games import clock  # noqa: E402
from games.accounts.names import random_name  # noqa: E402
from games.accounts.selectors import token_digest  # noqa: E402
from games.deals.services import make_deal  # noqa: E402
from games.models import Deal, Game, Move, Race, Token, User  # noqa: E402
from tests.support.lines import SEED, move_at  # noqa: E402

DAY_MS = 86_400_000


def running_races(count: int, seats: int, played: int) -> list[tuple[str, list[str]]]:
    """Each race's id, and its players' tokens."""
    deal, made = make_deal("duchess", SEED)[0], []
    for _ in range(count):
        users = User.objects.bulk_create(User(name=random_name()) for _ in range(seats))
        tokens = [secrets.token_urlsafe(32) for _ in users]
        Token.objects.bulk_create(
            Token(user=user, scopes=["play"], digest=token_digest(token))
            for user, token in zip(users, tokens, strict=True)
        )
        race = Race.objects.create(
            deal=deal, host=users[0], status="running", seats=seats, sealed=False,
            starts_at=clock.now(), deadline_ms=DAY_MS, due=clock.now_ms() + DAY_MS,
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
            SELECT id, n.seq, 'draw', 0, 0, 0, 0 FROM games_game, n WHERE status = 'stopped'
        """)


def veteran(count: int) -> str:
    """The id of a user with this many public races, against a tenth as many opponents."""
    user = User.objects.create(name=random_name())
    finished_races(count, regular=user)
    return user.id


if __name__ == "__main__" and sys.argv[1] == "veteran":
    with transaction.atomic():
        print(veteran(int(sys.argv[2])))
elif __name__ == "__main__":
    count, seats, played, finished = map(int, sys.argv[1:])
    with transaction.atomic():
        if finished:
            finished_races(finished)
        print(json.dumps(running_races(count, seats, played)))

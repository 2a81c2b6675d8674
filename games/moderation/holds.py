"""Setting `Game.held`, and updating the leaderboards and cached records that depend on it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from games.models import Game, Race, User
from games.races.events import holds_changed
from games.races.locking import lock_race, update_races

_BATCH = 100  # Batches are small because moves wait for each one on SQLite.


def set_held(game: Game, held: str) -> None:
    with lock_race(game.race_id) as race:
        _mark([game.pk], held)
        race.touch()


def hold_wins_of(cheat: User) -> None:
    """Mark this user's wins as held (left out of ratings and tables). Their losses still count."""
    wins = cheat.games.filter(place=1, held="").values_list("pk", flat=True)
    while batch := list(wins[:_BATCH]):
        with transaction.atomic():
            update_races(Race.objects.filter(games__in=batch))
            _mark(batch, Game.Held.MODERATOR)


def _mark(game_ids: Sequence[int], held: str) -> None:
    games = Game.objects.filter(pk__in=game_ids)
    games.update(held=held)
    holds_changed.send(sender=None, games=games)
    met = Game.objects.filter(race__in=games.values("race"))
    User.objects.filter(pk__in=met.values("user")).update(record_version=F("record_version") + 1)

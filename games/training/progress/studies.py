"""Studying a player's latest games for their habits, and for mistakes to set as puzzles.

Only the games of players who open their progress or a puzzle are studied.
"""

import logging

from django.db.models import QuerySet

from games import clock
from games.analysis.hints import hints_given
from games.analysis.queue import polled_jobs
from games.analysis.services import reviews_so_far
from games.engine.views import Json
from games.infra import leases, offload
from games.infra.bus import get_bus
from games.infra.db_errors import OUTAGE_ERRORS
from games.models import Game, User
from games.races.seats import moves_played
from games.training.puzzles.services import add_own_mistake

from .models import PlayedGame, Standing
from .selectors import latest_game_ids
from .services import catch_up, lock_progress, total_weeks

logger = logging.getLogger(__name__)

TOPIC = "studies"
_LEASE_MS = 60_000
_MIN_MOVES = 10  # A game that was given up at once shows no habit.

Study = PlayedGame.Study


def catch_up_and_study(user: User) -> Standing:
    """Do what `catch_up` does, and queue a study of each of the user's latest games."""
    standing = catch_up(user)
    new = PlayedGame.objects.filter(
        pk__in=latest_game_ids(user), study="", game__seq__gte=_MIN_MOVES
    )
    # A puzzle shows every card, so a deal that others may still play has to wait.
    if ids := list(new.filter(game__race__deal__sealed=False).values_list("pk", flat=True)):
        PlayedGame.objects.filter(pk__in=ids, study="").update(study=Study.WANTED)
        get_bus().publish(TOPIC, {})
    return standing


def waiting_studies() -> QuerySet[PlayedGame]:
    return PlayedGame.objects.filter(study=Study.WANTED, leased_until__lt=clock.now_ms())


def study_next() -> bool:
    """Study one game. Return False if none is waiting, or if someone awaits an analysis."""
    played = waiting_studies().order_by("leased_until", "-pk").first()
    if played is None or polled_jobs().exists():
        return False
    if leases.take(played, _LEASE_MS):
        try:
            _store(played, _study(played.game))
        except (offload.Busy, *OUTAGE_ERRORS):
            raise  # It is tried again when its lease ends.
        except Exception:
            logger.exception("The study of game %s failed", played.pk)
            PlayedGame.objects.filter(pk=played.pk).update(study=Study.FAILED)
    return True


def _study(game: Game) -> Json:
    race = game.race
    reviews = dict(zip(race.games.values_list("pk", flat=True), reviews_so_far(race), strict=False))
    mistakes = reviews[game.pk]["mistakes"] if game.pk in reviews else None
    played = moves_played(game), hints_given(race, game), mistakes
    return dict(offload.ask_solver("study_game", race.deal.variant, race.deal.seed, *played))


def _store(played: PlayedGame, found: Json) -> None:
    with lock_progress(played.user_id):
        # The row is gone if its user was deleted meanwhile.
        if PlayedGame.objects.filter(pk=played.pk).update(
            study=Study.DONE, difficulty=found["difficulty"], points=found["points"]
        ):
            total_weeks(played.user_id, [played.week])
            if found["puzzle"]:
                add_own_mistake(played.game, found["puzzle"])

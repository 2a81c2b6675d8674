"""Studying a player's latest games for their habits, and for mistakes to set as puzzles.

Only the games of players who open their progress or a puzzle are studied.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import QuerySet

from games import clock
from games.analysis.hints import hints_given
from games.analysis.queue import polled_jobs
from games.analysis.services import reviews_so_far
from games.engine.views import Json
from games.errors import RateLimited
from games.infra import leases, offload
from games.infra.bus import get_bus
from games.infra.db_errors import OUTAGE_ERRORS
from games.infra.limits.windows import Window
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
_STUDIES = Window("studies", "150 per 10 minutes")  # Nobody is shown this refusal.

Study = PlayedGame.Study


def catch_up_and_study(user: User) -> Standing:
    """Do what `catch_up` does, and queue a study of each of the user's latest games."""
    standing = catch_up(user)
    new = PlayedGame.objects.filter(
        pk__in=latest_game_ids(user), study="", game__seq__gte=_MIN_MOVES
    )
    # A puzzle shows every card, so a deal that others may still play has to wait.
    unsealed = new.filter(game__race__deal__sealed=False).values_list("pk", flat=True)
    if ids := _within_the_limit(unsealed):
        PlayedGame.objects.filter(pk__in=ids, study="").update(study=Study.WANTED)
        get_bus().publish(TOPIC, {})
    return standing


def _within_the_limit(game_ids: Iterable[int]) -> list[int]:
    """Return those that this address may have studied now. The rest wait for a later visit."""
    allowed = []
    with suppress(RateLimited):
        for game_id in game_ids:
            _STUDIES.spend_for_address()
            allowed.append(game_id)
    return allowed


def waiting_studies() -> QuerySet[PlayedGame]:
    return PlayedGame.objects.filter(study=Study.WANTED, leased_until__lt=clock.now_ms())


def study_next() -> bool:
    """Study one game. Return False if none is waiting, or if someone awaits an analysis."""
    played = waiting_studies().order_by("leased_until", "pk").first()
    if played is None or polled_jobs().exists():
        return False
    is_second_try = played.leased_until > 0
    if leases.take(played, _LEASE_MS):
        try:
            with leases.renewing(played, _LEASE_MS):
                found = _study(played.game)
        except (offload.Busy, *OUTAGE_ERRORS):
            raise  # This is not the game's fault. It is tried again when its lease ends.
        except Exception:
            logger.exception("The study of game %s failed", played.pk)
            if is_second_try:
                PlayedGame.objects.filter(pk=played.pk).update(study=Study.FAILED)
        else:
            _store(played, found)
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

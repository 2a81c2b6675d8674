"""What the solver makes of a finished race. It is worked out once, and kept."""

import logging

from django.conf import settings

from games import clock
from games.engine import rules
from games.engine.views import Json, board_view
from games.errors import AnalysisFailed, NotFinished, NotFound
from games.infra import leases, offload
from games.infra.db import OUTAGES, in_background, writing
from games.infra.loops import repeat
from games.models import Analysis, Game
from games.races.schedule import current_race
from games.races.seats import moves_played
from games.replays.selectors import finished

logger = logging.getLogger(__name__)

_LEASE_MS = 30_000
_RETRY_MS = 2000
_ATTEMPTS = 3


def analysis_of(race_id: str) -> Json | None:
    """None while it is being worked out. Asking moves it to the front of the queue."""
    race = finished(current_race(race_id))
    analysis = Analysis.objects.get(race=race)
    if analysis.result is None:
        if analysis.attempts >= _ATTEMPTS and analysis.leased_until < clock.now_ms():
            raise AnalysisFailed
        if not analysis.is_awaited:
            with writing():
                Analysis.objects.filter(race=race).update(is_awaited=True)
        return None
    findings = zip(race.games.all(), analysis.result["players"], strict=True)
    players = [{"user": game.user_at_finish, **found} for game, found in findings]
    return {**analysis.result, "players": players}


def boards_of_line(race_id: str) -> Json:
    """The board at the deal, and after each move of the solver's win."""
    analysis = analysis_of(race_id)
    if analysis is None:
        raise NotFinished("The analysis is still being worked out.")
    if analysis["line"] is None:
        raise NotFound("The solver found no win on this deal.")
    positions = [current_race(race_id).deal.opening]
    for move in analysis["line"]:
        positions.append(rules.apply(positions[-1], move))
    return {"boards": [board_view(position) for position in positions]}


async def keep_analysing() -> None:
    await repeat(lambda: in_background(analyse_next), settings.WAITS.job_poll)


def analyse_next() -> bool:
    """False if there was nothing to do."""
    queue = Analysis.objects.filter(result__isnull=True, leased_until__lt=clock.now_ms())
    queue = queue.filter(attempts__lt=_ATTEMPTS)
    if not settings.ANALYSE_EVERY_RACE:
        queue = queue.filter(is_awaited=True)
    job = queue.select_related("race__deal").order_by("-is_awaited", "leased_until").first()
    if job and leases.take(job, _LEASE_MS):
        _attempt(job)
    return job is not None


def _attempt(job: Analysis) -> None:
    """It is counted first, in case it takes the worker down with it."""
    _note(job, attempts=job.attempts + 1)
    try:
        _analyse(job)
    except (offload.Busy, *OUTAGES):  # no fault of this race
        _note(job, attempts=job.attempts)
        raise
    except Exception:
        logger.exception("The analysis of race %s failed", job.pk)
        _note(job, leased_until=clock.now_ms() + _RETRY_MS)


def _note(job: Analysis, **changes: object) -> None:
    with writing():
        Analysis.objects.filter(pk=job.pk).update(**changes)


def _analyse(job: Analysis) -> None:
    deal = job.race.deal
    games = list(job.race.games.all())
    wins = [moves_played(game) for game in games if game.status == Game.Status.WON]
    known = [*wins, deal.line] if deal.line else wins
    of_deal = offload.ask_solver("analyse_deal", deal.variant, deal.seed, known)
    players = []
    for moves in map(moves_played, games):  # one search at a time, so that others get their turn
        players.append(offload.ask_solver("analyse_game", deal.variant, deal.seed, moves, of_deal))
        if not leases.take(job, _LEASE_MS):
            return
    _note(job, result=of_deal | {"players": players})

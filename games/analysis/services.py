"""Requesting, computing and storing the solver's analysis of a finished race."""

import logging

from django.db import transaction
from django.utils.translation import gettext

from games import clock
from games.engine import rules
from games.engine.views import Json, board_view
from games.errors import AnalysisFailed, NotFinished, NotFound
from games.infra import bulletins, leases, offload
from games.infra.bus import get_bus
from games.infra.db_errors import OUTAGE_ERRORS
from games.infra.limits import windows
from games.models import Analysis, Game, Race
from games.races.kinds import policy_of
from games.races.results import require_finished
from games.races.seats import moves_played
from games.races.selectors import get_race

from .hints import hints_given
from .queue import (
    JOBS_TOPIC,
    MAX_ATTEMPTS,
    next_job,
    queue_analysis,
    record_poll,
    should_yield,
)

logger = logging.getLogger(__name__)

_LEASE_MS = 30_000
_RETRY_MS = 2000


def request_analysis(race: Race) -> Json | None:
    """Return the race's analysis. If it is not ready, queue or prioritize it and return None."""
    analysis = Analysis.objects.filter(race=require_finished(race)).first()
    if analysis is None or not (analysis.result or analysis.is_awaited):
        windows.NEW_ANALYSES.spend_for_address()
        queue_analysis(race, is_awaited=True)
        return None
    if analysis.result is None:
        if _has_failed(analysis):
            raise AnalysisFailed
        record_poll(analysis)
        if analysis.leased_until < clock.now_ms():  # No worker holds the job, so wake one.
            get_bus().publish(JOBS_TOPIC, {})
        return None
    findings = zip(race.games.all(), analysis.result["players"], analysis.reviews, strict=True)
    players = [{"user": game.user_at_finish, **found, **review} for game, found, review in findings]
    return {**analysis.result, "players": players}


def reviews_so_far(race: Race) -> list[Json]:
    """Return the reviews of players' games that the race's analysis has produced so far.

    Reviews are ready before the rest of the analysis.
    """
    return Analysis.objects.filter(race=race).values_list("reviews", flat=True).first() or []


def status_view(race_id: str) -> Json:
    """Return the progress of a race's analysis, without its content."""
    job = Analysis.objects.filter(race=get_race(race_id)).first() or Analysis()
    status = "ready" if job.result else "failed" if _has_failed(job) else "pending"
    return {"race": race_id, "status": status, "reviews": len(job.reviews)}


def request_line_boards(race: Race) -> Json:
    """Return JSON of the opening board, and of the board after each move of the solver's win.

    If the race's analysis is not ready, request it and raise `NotFinished`.
    """
    stored = Analysis.objects.filter(race=require_finished(race)).values_list("result", flat=True)
    analysis = stored.first() or request_analysis(race)
    if analysis is None:
        raise NotFinished(gettext("The analysis is still being worked out."))
    if analysis["line"] is None:
        raise NotFound(gettext("The solver found no win on this deal."))
    positions = [race.deal.opening]
    for move in analysis["line"]:
        positions.append(rules.apply(positions[-1], move))
    return {"boards": [board_view(position) for position in positions]}


def analyse_next() -> bool:
    """Work on the next job in the queue. Return False if the queue is empty."""
    job = next_job()
    if job and leases.take(job, _LEASE_MS):
        _attempt(job)
    return job is not None


def _attempt(job: Analysis) -> None:
    """Run one attempt at a job. The attempt is counted first, in case it crashes the worker."""
    _update_job(job, attempts=job.attempts + 1)
    try:
        _analyse(job)
    except (offload.Busy, *OUTAGE_ERRORS):  # These are not the job's fault, so do not count it.
        _update_job(job, attempts=job.attempts, leased_until=clock.now_ms() + _RETRY_MS)
        raise
    except Exception:
        logger.exception("The analysis of race %s failed", job.pk)
        is_last_try = job.attempts + 1 >= MAX_ATTEMPTS
        _store_progress(job, leased_until=0 if is_last_try else clock.now_ms() + _RETRY_MS)


def _has_failed(job: Analysis) -> bool:
    return not job.result and job.attempts >= MAX_ATTEMPTS and job.leased_until < clock.now_ms()


def _store_progress(job: Analysis, **changes: object) -> None:
    """Save `changes` to the job, and notify the WebSockets that are watching its progress."""
    with transaction.atomic():
        _update_job(job, **changes)
        bulletins.post("analysis", job.pk, [f"analysis:{job.pk}"])


def _update_job(job: Analysis, **changes: object) -> None:
    Analysis.objects.filter(pk=job.pk).update(**changes)


def _analyse(job: Analysis) -> None:
    """Run an analysis job step by step, saving after each step, until it is complete.

    Stop early if another worker has taken the job over, or a more urgent job is waiting.
    """
    job.race = get_race(job.pk)
    games = job.race.roster
    while True:
        with leases.renewing(job, _LEASE_MS):  # A step can be slow on a busy machine.
            _take_step(job, games)
        job.attempts = 0  # Only attempts that make no progress count towards the limit.
        done = len(job.reviews) + (1 + len(job.draft["players"]) if job.draft else 0)
        steps_left = 2 * len(games) + 1 - done
        if not leases.take(job, _LEASE_MS):
            return None
        if not steps_left:
            return _store_progress(job, result=job.draft, draft=None, steps_left=0)
        if job.draft:
            _update_job(job, draft=job.draft, steps_left=steps_left, attempts=1)
        else:
            _store_progress(job, reviews=job.reviews, steps_left=steps_left, attempts=1)
        if should_yield(job):
            return _update_job(job, leased_until=0, attempts=job.attempts)


def _take_step(job: Analysis, games: list[Game]) -> None:
    """Run the job's next solver step, and put the result on `job` without saving it.

    The steps are: review each game, analyse the deal, then analyse each game with all cards known.
    """
    deal = job.race.deal
    if len(job.reviews) < len(games):
        game = games[len(job.reviews)]
        played = moves_played(game), hints_given(job.race, game)
        copied = policy_of(job.race).copied_moves(job.race)
        job.reviews += [offload.ask_solver("review_game", deal.variant, deal.seed, *played, copied)]
    elif job.draft is None:
        wins = [moves_played(game) for game in games if game.status == Game.Status.WON]
        known = [*wins, deal.line] if deal.line else wins
        job.draft = offload.ask_solver("analyse_deal", deal.variant, deal.seed, known)
        job.draft["players"] = []
    else:
        moves = moves_played(games[len(job.draft["players"])])
        found = offload.ask_solver("analyse_game", deal.variant, deal.seed, moves, job.draft)
        job.draft["players"].append(found)

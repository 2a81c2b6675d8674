"""The priority queue of analyses that are waiting for the solver.

Every result page requests an analysis, so a busy site has a backlog. Analyses that a client is
still polling for go first.
"""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.infra.bus import get_bus
from games.models import Analysis, Race
from games.races.selectors import seated_ids

JOBS_TOPIC = "analyses"  # A bus topic, so that whichever worker is idle takes the job.
MAX_ATTEMPTS = 3

# A page polls every 6 s. Faster polling does not cause a write each time.
_POLL_TIMEOUT_MS, _POLL_WRITE_INTERVAL_MS = 10_000, 3000
# The priority bonus for a polled analysis, in solver steps. It is finite so that a client which
# waits on its socket, without polling, is still served.
_POLLED_BONUS_STEPS = 16


def queue_analysis(race: Race, *, is_awaited: bool = False) -> None:
    """Add a finished race to the analysis queue, unless it already has an `Analysis` row.

    Set `is_awaited` if someone is waiting for the result, which raises the job's priority.
    """
    job = Analysis(race=race, steps_left=2 * len(seated_ids(race)) + 1)
    with transaction.atomic():
        Analysis.objects.bulk_create([job], ignore_conflicts=True)
        if is_awaited:
            now = clock.now_ms()
            Analysis.objects.filter(race=race).update(
                is_awaited=True, first_asked=now, last_asked=now
            )
    get_bus().publish(JOBS_TOPIC, {})


def record_poll(job: Analysis) -> None:
    now = clock.now_ms()
    if job.last_asked < now - _POLL_WRITE_INTERVAL_MS:
        Analysis.objects.filter(pk=job.pk).update(last_asked=now)


def waiting_jobs() -> QuerySet[Analysis]:
    jobs = Analysis.objects.filter(result__isnull=True, leased_until__lt=clock.now_ms())
    jobs = jobs.filter(attempts__lt=MAX_ATTEMPTS)
    return jobs if settings.ANALYSE_EVERY_RACE else jobs.filter(is_awaited=True)


def polled_jobs() -> QuerySet[Analysis]:
    return waiting_jobs().filter(last_asked__gt=clock.now_ms() - _POLL_TIMEOUT_MS)


def next_job() -> Analysis | None:
    """Return the waiting job with the highest priority, or None if no job is waiting.

    It compares the results of two indexed queries, so a long backlog is never sorted.
    """
    awaited = polled_jobs().order_by("steps_left", "first_asked")
    shortest = waiting_jobs().order_by("-is_awaited", "steps_left", "leased_until")
    return min([*awaited[:1], *shortest[:1]], key=_priority_key, default=None)


def should_yield(job: Analysis) -> bool:
    """Return whether a waiting job now has a higher priority than this running one."""
    if other := next_job():
        job.refresh_from_db(fields=["is_awaited", "last_asked", "steps_left"])
    return other is not None and _priority_key(other) < _priority_key(job)


def _priority_key(job: Analysis) -> tuple[bool, int]:
    is_polled = job.last_asked > clock.now_ms() - _POLL_TIMEOUT_MS
    return not job.is_awaited, job.steps_left - _POLLED_BONUS_STEPS * is_polled

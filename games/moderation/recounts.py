"""Stored jobs that recompute ratings after a moderator's decision, and survive a restart.

A recount takes half a minute on a large site, so it runs in a helper process.
"""

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.infra import leases, offload
from games.infra.bus import get_bus
from games.models import Rating, Recount, Sanction, User
from games.ratings.services import rebuild

from . import audit
from .holds import hold_wins_of

TOPIC = "recounts"
_LEASE_MS = 15_000


def schedule(
    opponents: QuerySet[User], moderator: User | None, why: str, cheat: User | None = None
) -> None:
    """Queue a job to recompute ratings. Each opponent whose rating changes is told `why`, a code.

    If `cheat` is given, the job first excludes that user's wins from the ratings.
    """
    before = dict(opponents.values_list("pk", "rating__shown"))
    if before or cheat:
        Recount.objects.create(cheat=cheat, moderator=moderator, ratings_before=before, why=why)
        transaction.on_commit(lambda: get_bus().publish(TOPIC, {}))


def start_if_waiting() -> None:
    """Run the queued rating recounts in a helper process, unless a worker has claimed them."""
    if _first_unleased():
        offload.run_with_database(f"{__name__}.run_pending")


def run_pending() -> None:
    """Run all queued recounts with one rebuild of ratings, unless another worker has them."""
    while (first := _first_unleased()) and leases.take(first, _LEASE_MS):
        with leases.renewing(first, _LEASE_MS):
            jobs = list(_waiting().select_related("cheat", "moderator"))
            for job in jobs:
                if job.cheat:
                    hold_wins_of(job.cheat)
            if any(job.ratings_before for job in jobs):
                rebuild()
            _notify_and_close(jobs)


def _waiting() -> QuerySet[Recount]:
    return Recount.objects.filter(is_done=False).order_by("pk")


def _first_unleased() -> Recount | None:
    first = _waiting().first()
    return first if first and first.leased_until < clock.now_ms() else None


def _notify_and_close(jobs: list[Recount]) -> None:
    """Notify the users whose ratings changed, and mark the jobs as done.

    Each user is notified and removed from the job in one transaction, so a retry repeats nothing.
    """
    notified: set[tuple[str, str]] = set()
    for job in jobs:
        for user_id, before in list(job.ratings_before.items()):
            with transaction.atomic():
                if (user_id, job.why) not in notified:
                    _notify(job, user_id, before)
                del job.ratings_before[user_id]
                job.save(update_fields=["ratings_before"])
            notified.add((user_id, job.why))
    # Close all the jobs at once, since the first job's lease covers the rest.
    with transaction.atomic():
        Recount.objects.filter(pk__in=[job.pk for job in jobs]).update(is_done=True)


def _notify(job: Recount, user_id: str, before: int | None) -> None:
    now = Rating.objects.filter(pk=user_id).values_list("shown", flat=True).first()
    if now != before and (user := User.objects.undeleted().filter(pk=user_id).first()):
        audit.record(Sanction.Kind.REFUND, user, job.moderator, job.why, rating=now)

"""Moderation's recurring jobs. Games are screened in the server, or by the task queue."""

from django.conf import settings

from games.infra import scheduler
from games.infra.task_queue import keep_queued, task

from . import bans, recounts, wordsweep
from .screening import JOBS_TOPIC, screen_next, waiting_screenings

_MAX_QUEUED = 4  # Each task that screens a game queues more.


@task(priority=-10)  # No user is waiting for a screening.
def screen() -> None:
    if screen_next():
        queue_screenings()


def queue_screenings() -> None:
    keep_queued(screen, waiting_screenings()[:_MAX_QUEUED].count())


def work_on_screenings() -> bool:
    if not settings.USE_TASK_QUEUE:
        return screen_next()
    queue_screenings()
    return False


_SWEEP_S = settings.WAITS.lost_event_sweep
scheduler.every(30, work_on_screenings, wake_on=JOBS_TOPIC, is_slow=True)
scheduler.every(_SWEEP_S, bans.lift_expired_bans)
scheduler.every(_SWEEP_S, bans.reannounce_deactivations)
scheduler.every(_SWEEP_S, recounts.start_if_waiting, wake_on=recounts.TOPIC, is_slow=True)
scheduler.every(_SWEEP_S, wordsweep.apply_word_list_if_changed, is_slow=True)

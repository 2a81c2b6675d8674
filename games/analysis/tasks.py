"""Scheduling analyses, either in the server process or on the task queue."""

from django.conf import settings

from games.infra import scheduler
from games.infra.task_queue import keep_queued, task

from .queue import JOBS_TOPIC, waiting_jobs
from .services import analyse_next

_MAX_QUEUED = 16  # Each task that runs queues more.


@task
def analyse() -> None:
    analyse_next()
    queue_analyses()


def queue_analyses() -> None:
    keep_queued(analyse, waiting_jobs()[:_MAX_QUEUED].count())


def work_on_analyses() -> bool:
    if not settings.USE_TASK_QUEUE:
        return analyse_next()
    queue_analyses()
    return False


scheduler.every(settings.WAITS.lost_event_sweep, work_on_analyses, wake_on=JOBS_TOPIC, is_slow=True)

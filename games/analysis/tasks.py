"""Where analyses run: in the server itself, or in the workers of the task queue."""

from django.conf import settings
from django_tasks import task

from games.infra.loops import repeat_when_told
from games.infra.tasks import keep_queued
from games.infra.threads import in_background

from .queue import JOBS_TOPIC, waiting_jobs
from .services import analyse_next

_MOST_QUEUED = 16  # each task that runs queues more


async def analyse_forever() -> None:
    work = queue_analyses if settings.USE_TASK_QUEUE else analyse_next
    await repeat_when_told(lambda: in_background(work), JOBS_TOPIC, settings.WAITS.lost_event_sweep)


@task
def analyse() -> None:
    analyse_next()
    queue_analyses()


def queue_analyses() -> None:
    keep_queued(analyse, waiting_jobs()[:_MOST_QUEUED].count())

"""Where analyses run: in the server itself, or in the workers of the task queue.

A task names no race. It takes whichever job is most urgent when it runs, so the order, the leases
and the retries are the same either way, and a lost task is simply queued again.
"""

from datetime import timedelta

from django.conf import settings
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from games import clock
from games.infra.db import in_background, writing
from games.infra.loops import repeat_when_told

from .services import JOBS_TOPIC, analyse_next, waiting_jobs

_MOST_QUEUED = 16  # each task that runs queues more
_KEEP_RESULTS = timedelta(hours=1)


async def analyse_forever() -> None:
    work = queue_tasks if settings.USE_TASK_QUEUE else analyse_next
    await repeat_when_told(lambda: in_background(work), JOBS_TOPIC, settings.WAITS.lost_event_sweep)


@task
def analyse() -> None:
    analyse_next()
    queue_tasks()


def queue_tasks() -> None:
    """See that a task is waiting for each job."""
    runs = DBTaskResult.objects.filter(task_path=analyse.module_path)
    missing = waiting_jobs()[:_MOST_QUEUED].count() - runs.filter(status="READY").count()
    if missing > 0:
        with writing():
            runs.filter(started_at__lt=clock.now() - _KEEP_RESULTS).delete()
            for _ in range(missing):
                analyse.enqueue()

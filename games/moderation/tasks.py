"""Where games are screened: in the server itself, or in the workers of the task queue."""

from django.conf import settings
from django_tasks import task

from games.infra.loops import repeat_when_told
from games.infra.tasks import keep_queued
from games.infra.threads import in_background

from .screening import JOBS_TOPIC, screen_next, waiting_screenings

_LONGEST_PAUSE_S = 30
_MOST_QUEUED = 4  # each task that screens a game queues more


async def screen_forever() -> None:
    work = queue_screenings if settings.USE_TASK_QUEUE else screen_next
    await repeat_when_told(lambda: in_background(work), JOBS_TOPIC, _LONGEST_PAUSE_S)


@task(priority=-10)  # nobody waits for it
def screen() -> None:
    if screen_next():
        queue_screenings()


def queue_screenings() -> None:
    keep_queued(screen, waiting_screenings()[:_MOST_QUEUED].count())

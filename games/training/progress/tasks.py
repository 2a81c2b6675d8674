"""Scheduling studies, either in the server process or on the task queue."""

from django.conf import settings

from games.infra import scheduler
from games.infra.task_queue import keep_queued, task

from .studies import TOPIC, study_next, waiting_studies


@task(priority=-3)  # This runs after analyses, which someone is reading now.
def study() -> None:
    if study_next():
        _queue_study()


def _queue_study() -> None:
    keep_queued(study, int(waiting_studies().exists()))


def work_on_studies() -> bool:
    if not settings.USE_TASK_QUEUE:
        return study_next()
    _queue_study()
    return False


scheduler.every(settings.WAITS.lost_event_sweep, work_on_studies, wake_on=TOPIC, is_slow=True)

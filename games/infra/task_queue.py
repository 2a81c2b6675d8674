"""Feeding Django's task queue from a table that already says what is to be done.

A task names no job. It takes whichever is most urgent when it runs, so the order, the leases and
the retries are the same as without a queue, and a lost task is simply queued again.
"""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

import django
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

if TYPE_CHECKING or django.VERSION < (6, 0):
    from django_tasks import task
    from django_tasks.base import Task
else:
    from django.tasks import Task, task

__all__ = ["keep_queued", "task"]

_KEEP_RESULTS = timedelta(hours=1)
_LOST_AFTER = timedelta(days=1)  # a worker fails if the row of its task goes while that runs


def keep_queued(task: "Task[[], Any]", count: int) -> None:
    """See that this many runs of the task are waiting for a worker."""
    runs = DBTaskResult.objects.filter(task_path=task.module_path)
    if count and (missing := count - runs.filter(status="READY").count()) > 0:
        now = timezone.now()
        old = Q(finished_at__lt=now - _KEEP_RESULTS) | Q(started_at__lt=now - _LOST_AFTER)
        with transaction.atomic():
            runs.filter(old).delete()
            for _ in range(missing):
                task.enqueue()

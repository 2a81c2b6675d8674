"""Keeping Django's task queue supplied for jobs that are listed in our own tables.

A task has no arguments, and takes the most urgent job when it runs. So ordering, leases and retries
work as they do without a queue, and a lost task is simply queued again.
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
_LOST_AFTER = timedelta(days=1)  # a worker fails if its running task's row is deleted


def keep_queued(task: "Task[[], Any]", count: int) -> None:
    """Enqueue the task until `count` runs of it are waiting for a worker."""
    runs = DBTaskResult.objects.filter(task_path=task.module_path)
    if count and (missing := count - runs.filter(status="READY").count()) > 0:
        now = timezone.now()
        old = Q(finished_at__lt=now - _KEEP_RESULTS) | Q(started_at__lt=now - _LOST_AFTER)
        with transaction.atomic():
            runs.filter(old).delete()
            for _ in range(missing):
                task.enqueue()

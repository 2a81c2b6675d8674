"""Scheduling refills of the deal pool, either in the server process or on the task queue."""

from django.conf import settings

from games.infra import scheduler
from games.infra.task_queue import keep_queued, task

from . import pool


@task(priority=-5)  # This runs after analyses, since servers keep a minimum stock.
def stock_deals() -> None:
    if pool.top_up(settings.POOL_SIZE):
        _queue_stocking()


def refill() -> bool:
    if not settings.POOL_SIZE:
        return False
    if not settings.USE_TASK_QUEUE:
        return pool.top_up(settings.POOL_SIZE)
    _queue_stocking()
    # Keep a minimum stock here, so that races can start while task workers are busy or down.
    return pool.top_up(pool.min_stock())


def _queue_stocking() -> None:
    keep_queued(stock_deals, int(min(pool.stock().values()) < settings.POOL_SIZE))


scheduler.every(1, refill, is_slow=True)

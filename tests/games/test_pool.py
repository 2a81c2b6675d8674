from django_tasks_db.models import DBTaskResult

from games.deals import pool, tasks
from games.infra import offload
from games.models import PooledDeal
from games.models.deals import Difficulty
from tests.support.lines import WIN
from tests.support.services import run_queued_tasks


def test_graded_deals_are_kept_up_to_twice_the_pool_size(services, settings, monkeypatch):
    settings.POOL_SIZE = 2
    monkeypatch.setattr(
        offload, "ask_solver", lambda job, variant, seeds, _: [(s, "easy", WIN) for s in seeds]
    )
    assert pool.top_up(settings.POOL_SIZE)
    assert PooledDeal.objects.count() == 4


def test_with_a_task_queue_the_server_finds_only_the_last_few_deals(
    services, settings, monkeypatch
):
    settings.POOL_SIZE, settings.USE_TASK_QUEUE = 10, True

    def grade(job, variant, seeds, may_search):
        return [(seed, band, WIN) for seed, band in zip(seeds, Difficulty.values, strict=False)]

    monkeypatch.setattr(offload, "ask_solver", grade)
    while tasks.refill():
        pass
    assert set(pool.stock().values()) == {3}
    assert DBTaskResult.objects.get().task_path == tasks.stock_deals.module_path

    run_queued_tasks()
    assert set(pool.stock().values()) == {10}
    assert not tasks.refill()
    assert not DBTaskResult.objects.ready()

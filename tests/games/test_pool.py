from games.deals import pool
from games.infra import offload
from games.models import PooledDeal
from tests.support.lines import WIN


def test_graded_deals_are_kept_up_to_twice_the_size_of_a_shelf(services, settings, monkeypatch):
    settings.POOL_SIZE = 2
    monkeypatch.setattr(
        offload, "ask_solver", lambda job, variant, seeds, _: [(s, "easy", WIN) for s in seeds]
    )
    assert pool.top_up(settings.POOL_SIZE)
    assert PooledDeal.objects.count() == 4

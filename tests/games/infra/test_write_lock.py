from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync

from games.errors import Unavailable
from games.infra.sqlite import write_lock
from games.infra.threads import in_background, in_move_thread


@pytest.mark.django_db(transaction=True)
def test_a_games_last_move_does_not_queue_among_the_lobbys_writers(settings):
    settings.WAITS = settings.WAITS._replace(database_lock=0)

    def write():
        with write_lock.acquire():
            return "written"

    with write_lock._low_priority_queue, ThreadPoolExecutor() as threads:
        assert threads.submit(async_to_sync(in_move_thread), write).result() == "written"
        with pytest.raises(Unavailable):
            threads.submit(async_to_sync(in_background), write).result()

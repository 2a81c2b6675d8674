from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync

from games.errors import Unavailable
from games.infra import db


@pytest.mark.django_db
def test_a_games_last_move_does_not_queue_among_the_lobbys_writers(monkeypatch, settings):
    monkeypatch.setattr(db, "is_sqlite", lambda: True)
    settings.WAITS = settings.WAITS._replace(database_lock=0)

    def write():
        with db.turn_to_write():
            return "written"

    with db._other_writers, ThreadPoolExecutor() as threads:
        assert threads.submit(async_to_sync(db.in_move_thread), write).result() == "written"
        with pytest.raises(Unavailable):
            threads.submit(async_to_sync(db.in_background), write).result()

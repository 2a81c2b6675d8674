import threading
import time
from concurrent.futures import ThreadPoolExecutor

from games.limits import shared
from games.limits.windows import Window


def test_threads_can_count_at_once_without_redis(settings, monkeypatch):
    settings.LIMITS = True
    monkeypatch.setattr(shared, "attempt", lambda work: None)
    start = threading.Timer.start
    monkeypatch.setattr(threading.Timer, "start", lambda timer: (time.sleep(0.02), start(timer)))
    time.sleep(0.05)  # for the storage's last timer to end
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(Window("tries", "8 per minute").spend, ["Ann"] * 8)) == [None] * 8

import time
from concurrent.futures import ThreadPoolExecutor

from limits.storage import MemoryStorage

from games.infra.limits import shared
from games.infra.limits.windows import Window


def test_threads_take_turns_at_the_storage_in_memory(settings, monkeypatch):
    settings.LIMITS = True
    inside, company = [], []

    def acquire_entry(*arguments, **options):
        company.append(len(inside))
        inside.append(True)
        time.sleep(0.02)
        return inside.pop()

    monkeypatch.setattr(shared, "attempt", lambda work: None)
    monkeypatch.setattr(MemoryStorage, "acquire_entry", acquire_entry)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(Window("tries", "8 per minute").spend, ["Ann"] * 4))
    assert company == [0] * 4

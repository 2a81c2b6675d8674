import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.infra import interpreter


@pytest.fixture(autouse=True)
def on_sqlite(monkeypatch):
    monkeypatch.setattr(interpreter, "is_sqlite", lambda: True)


def test_a_thread_waits_for_the_one_that_is_working(monkeypatch):
    monkeypatch.setattr(interpreter, "_PATIENCE_S", 60)
    with ThreadPoolExecutor() as threads:

        def start_another():
            other = threads.submit(interpreter.in_turn, lambda: "done")
            with pytest.raises(TimeoutError):
                other.result(0.2)
            return other

        assert interpreter.in_turn(start_another).result(30) == "done"


def test_nobody_waits_for_long_behind_a_thread_that_is_stuck():
    is_stuck, is_freed = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as threads:
        stuck = threads.submit(interpreter.in_turn, lambda: is_stuck.set() or is_freed.wait(30))
        is_stuck.wait(30)
        interpreter.in_turn(is_freed.set)
        assert stuck.result()


def test_patience_with_a_stuck_thread_runs_out_once_for_everyone(monkeypatch):
    monkeypatch.setattr(interpreter, "_PATIENCE_S", 60)
    with ThreadPoolExecutor() as threads:

        def stay_for_a_minute():
            interpreter._taken_at -= 60
            return threads.submit(interpreter.in_turn, lambda: "done").result(30)

        assert interpreter.in_turn(stay_for_a_minute) == "done"

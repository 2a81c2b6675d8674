from types import SimpleNamespace

import pytest

from duchess_client.bots import clock


@pytest.fixture
def machine(monkeypatch):
    """The bot's machine, whose `now` a test sets."""
    machine = SimpleNamespace(now=5000.0)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: machine.now))
    return machine


def race(sent_s, ends_s=None, paused=False):
    def stamp(seconds):
        return f"2027-01-02T12:00:{seconds:06.3f}Z"

    return {"server_time": stamp(sent_s), "ends_at": ends_s and stamp(ends_s), "paused": paused}


def test_a_lobby_that_was_read_late_adds_no_time(machine):
    race_clock = clock.RaceClock()
    race_clock.observe(race(0))  # read two seconds after it was sent
    machine.now += 1
    assert race_clock.seconds_left(started := race(3, ends_s=53)) == 50
    machine.now += 10
    assert race_clock.seconds_left(started) == 40


def test_news_that_is_read_late_gives_no_time_back(machine):
    race_clock = clock.RaceClock()
    race_clock.observe(race(0, ends_s=50))
    machine.now += 10
    assert race_clock.seconds_left(race(4, ends_s=30)) == 20
    machine.now += 21
    assert race_clock.seconds_left(race(4, ends_s=30)) == 0


def test_it_stands_still_while_the_race_is_paused(machine):
    race_clock = clock.RaceClock()
    race_clock.observe(paused := race(10, ends_s=50, paused=True))
    machine.now += 3600
    assert race_clock.seconds_left(paused) == 40

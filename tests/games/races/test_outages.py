"""The race clock, on a machine whose two clocks are moved by hand."""

import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import clock
from games.errors import Unavailable
from games.infra.bus import get_bus
from games.models import Deal, Race, RaceClock
from games.modes.challenge import services as challenges
from games.modes.challenge.selectors import get_challenge
from games.modes.contest import replays as contest_replays
from games.modes.contest import services as contests
from games.modes.daily import services as daily
from games.races import heartbeat, lobby, outages, play, timer
from games.replays import services as replays
from tests.support.lines import SEED, WIN
from tests.support.night import Night
from tests.support.services import (
    account,
    begin,
    column,
    paired,
    started_race,
    stock_pool,
    submit,
    submit_as_a_person,
    told,
    verified_replay,
    view,
    waiting_race,
)


class Machine:
    system_ms, steady_ms = 1_800_000_000_000, 5000

    def beat(self):
        async_to_sync(play.beat)()

    def wait(self, seconds):
        self.system_ms += round(seconds * 1000)
        self.steady_ms += round(seconds * 1000)

    def advance(self, seconds):
        """With the site up."""
        while seconds > 0:
            self.wait(min(seconds, 2.5))
            self.beat()
            seconds -= 2.5
        timer.advance_due_races()

    def skip(self, seconds):
        """The same, without the heartbeats between."""
        ms, row = round(seconds * 1000), RaceClock.objects.get()
        RaceClock.objects.update(race_ms=row.race_ms + ms, beat_ms=row.beat_ms + ms)
        self.wait(seconds)
        self.beat()
        timer.advance_due_races()

    def restart_after(self, seconds):
        self.wait(seconds)
        play.seats.clear()
        heartbeat.stop_clock()
        self.beat()
        timer.advance_due_races()


@pytest.fixture
def machine(transactional_db, monkeypatch):
    machine = Machine()
    monkeypatch.setattr(clock, "system_ms", lambda: machine.system_ms)
    monkeypatch.setattr(clock, "steady_ms", lambda: machine.steady_ms)
    monkeypatch.setattr("games.races.raceclock.is_sqlite", lambda: True)  # and so our own time
    get_bus.cache_clear()
    machine.beat()
    yield machine
    async_to_sync(play.log.close)()


def rated_race(machine):
    ann, bob = account(), account()
    begin(race_id := paired(ann, bob, machine), [ann, bob], machine)
    return race_id, ann, bob


def codes(race_id):
    return [caveat["code"] for caveat in view(race_id)["caveats"]]


def test_an_outage_counts_against_no_limit(machine):
    race_id, ann, bob = rated_race(machine)
    Race.objects.update(idle_s=45, deadline_ms=60_000)
    machine.advance(2)
    submit(race_id, ann, ["r1-f", "stop"])
    machine.restart_after(100)

    race = view(race_id)
    assert (race["status"], race["paused_ms"], codes(race_id)) == (
        "running",
        97_000,
        ["interrupted"],
    )
    machine.skip(55)  # the idle limit starts again, after time to reconnect
    submit(race_id, bob, ["stop"])
    replay = verified_replay(race_id)
    assert replay["players"][1]["moves"] == [["stop", 60_000]]
    assert (replay["interrupted"], replay["rated"]) == (True, True)
    assert len(view(race_id)["rating_changes"]) == 2
    assert view(race_id)["paused_ms"] == 97_000
    assert replays.verify(json.dumps(replay).encode())["caveats"][0]["code"] == "interrupted"


def test_nothing_is_due_before_the_heartbeat_that_ends_an_outage(machine):
    racing, *_ = started_race(time_limit_s=2)
    scheduled, *_ = waiting_race(scheduled_at=clock.now() + timedelta(seconds=10))
    about_to_start, host, _ = waiting_race()
    machine.wait(100)
    assert [view(each)["status"] for each in (racing, scheduled)] == ["running", "waiting"]
    with pytest.raises(Unavailable):
        lobby.start(about_to_start, host)


def test_a_move_can_be_the_first_thing_to_reach_the_database_again(machine):
    race_id, ann, bob = started_race(time_limit_s=10)
    submit(race_id, ann, ["r1-f"])
    machine.wait(100)
    submit(race_id, bob, ["r1-f"])
    assert column(race_id, "best_ms") == [0, 3000]


def test_no_deal_opens_and_no_challenge_expires_before_that_heartbeat(machine):
    ann, bob, closes_at = account(), account(), clock.now() + timedelta(seconds=60)
    contest = contests.create_contest(ann, {}, {"seats": 3}, closes_at=closes_at)
    begin(played := contests.enter(contest.id, ann)[0].id, [ann], machine)
    submit(played, ann, ["stop"])
    challenge = challenges.create_challenge(ann, bob, {}, {})
    machine.wait(3600)
    assert view(played)["deal"]["sealed"]
    assert get_challenge(challenge.id).current_status == "open"


def test_an_outage_that_takes_long_to_make_up_for_still_ends(machine, monkeypatch):
    race_id, ann, _ = started_race()
    compensate_for = outages.compensate_for
    monkeypatch.setattr(outages, "compensate_for", lambda it: (machine.wait(4), compensate_for(it)))
    machine.restart_after(10)
    submit(race_id, ann, ["r1-f"])
    assert (column(race_id, "best_ms")[0], view(race_id)["paused_ms"]) == (3000, 11_000)


def test_a_command_applies_no_deadline_while_the_site_is_down(machine):
    race_id, *_ = started_race(time_limit_s=10)
    machine.wait(100)
    clock.setting = None
    assert view(race_id)["status"] == "running"


def test_a_countdown_starts_again_after_an_outage(machine):
    race_id, ann, _ = started_race(countdown_s=2)
    machine.restart_after(30)
    assert (view(race_id)["status"], view(race_id)["paused_ms"]) == ("countdown", 0)
    machine.advance(16)
    submit(race_id, ann, ["r1-f"])
    assert column(race_id, "best_ms")[0] == 1000


@pytest.mark.parametrize(
    ("down_s", "comes_back", "is_rated"),
    [(30, False, True), (120, True, True), (120, False, False), (300, True, False)],
)
def test_a_race_that_people_have_left_changes_no_rating(machine, down_s, comes_back, is_rated):
    race_id, ann, bob = rated_race(machine)
    machine.restart_after(down_s)
    submit(race_id, ann, ["r1-f", "stop"])
    if comes_back:
        submit(race_id, bob, ["stop"])
    machine.skip(200)
    assert verified_replay(race_id)["rated"] is bool(view(race_id)["rating_changes"]) is is_rated
    assert any("changes no rating" in message for message in told(bob)) is not is_rated


def test_a_win_from_before_the_outage_still_counts(machine):
    stock_pool(seed=SEED)
    race_id, ann, _ = rated_race(machine)
    submit_as_a_person(race_id, ann, WIN, machine, 40)
    machine.restart_after(120)
    machine.skip(200)
    assert len(view(race_id)["rating_changes"]) == 2


def test_a_daily_try_waits_for_its_players_next_move(machine):
    stock_pool()
    begin(race_id := daily.enter(ann := account())[0].id, [ann], machine)
    machine.advance(2)
    machine.restart_after(600)
    machine.skip(3 * 3600)
    async_to_sync(play.advance_and_read_game)(race_id, ann.id)  # as a page left open would
    machine.skip(3600)
    assert (view(race_id)["status"], view(race_id)["paused"]) == ("running", True)

    assert "waits a while for your next move" in told(ann)[0]
    submit(race_id, ann, ["r1-f"])
    assert told(ann) == []
    machine.advance(1)
    submit(race_id, ann, ["stop"], first=2)
    race = view(race_id)
    assert (race["players"][0]["best_ms"], race["ended_ms"], race["paused"]) == (5000, 6000, False)


def test_the_daily_deal_stays_sealed_while_an_outage_keeps_a_try_going(machine):
    stock_pool()
    machine.skip((clock.end_of(clock.today()) - clock.now_ms()) / 1000 - 60)
    begin(race_id := daily.enter(ann := account())[0].id, [ann], machine)
    machine.restart_after(3600)
    daily.reveal_past_deals()
    assert view(race_id)["deal"]["sealed"]
    machine.skip(3600)  # it waits no longer than this,
    machine.skip(1000)  # and then its time runs out
    daily.reveal_past_deals()
    assert (view(race_id)["status"], Deal.objects.get().sealed) == ("finished", False)


def test_a_scheduled_series_waits_some_minutes_for_its_players(machine):
    night = Night(machine, scheduled_at=clock.now() + timedelta(seconds=60))
    lobby.set_ready(night.race_id, night.users[0])
    machine.restart_after(120)
    later = clock.timestamp(clock.now() + timedelta(minutes=5))
    assert night.view()["scheduled_at"] == view(night.race_id)["scheduled_at"] == later
    assert all("so it has a new time" in told(user)[0] for user in (night.host, *night.users))
    lobby.set_ready(night.race_id, night.users[1])
    machine.skip(300)
    assert night.seated() == ["Ann", "Bob"]
    assert (view(night.race_id)["status"], codes(night.race_id)) == ("running", [])


def test_a_series_that_nobody_comes_back_to_waits_for_its_host(machine):
    night = Night(machine, scheduled_at=clock.now() + timedelta(seconds=60))
    lobby.set_ready(night.race_id, night.users[0])
    machine.restart_after(8 * 3600)
    machine.skip(400)
    assert (night.view()["status"], night.seated()) == ("running", ["Ann", "Bob", "Cat"])
    assert (view(night.race_id)["status"], view(night.race_id)["scheduled_at"]) == ("waiting", None)
    assert "has no set time" in told(night.host)[0]


def test_a_restart_long_before_a_scheduled_race_leaves_its_time_alone(machine):
    race_id, *_ = waiting_race(scheduled_at=(at := clock.now() + timedelta(seconds=60)))
    machine.restart_after(5)
    assert view(race_id)["scheduled_at"] == clock.timestamp(at)


def test_a_lobby_keeps_the_time_that_it_had_left(machine):
    race_id, *_ = waiting_race()
    machine.restart_after(3 * 86400)
    machine.skip(86000)
    assert view(race_id)["status"] == "waiting"


def test_a_contest_a_match_and_a_challenge_outlast_an_outage(machine):
    ann, bob, closes_at = account(), account(), clock.now() + timedelta(seconds=60)
    contest = contests.create_contest(ann, {}, {"seats": 3}, closes_at=closes_at)
    first, _ = contests.enter(contest.id, ann)
    match = paired(ann, bob, machine)
    challenge = challenges.create_challenge(ann, bob, {}, {})
    machine.restart_after(700)
    challenges.expire_challenges()
    assert (view(match)["status"], get_challenge(challenge.id).current_status) == (
        "waiting",
        "open",
    )

    machine.skip(200)
    second, _ = contests.enter(contest.id, bob)
    begin(first.id, [ann], machine)
    submit(first.id, ann, ["stop"])
    begin(second.id, [bob], machine)
    machine.restart_after(10)
    submit(second.id, bob, ["stop"])
    machine.skip(300)
    assert json.loads(contest_replays.get_or_create_replay(contest.id))["interrupted"]


@pytest.mark.parametrize("step_s", [-2, -30, -86400, 2, 3600])
def test_setting_the_date_changes_no_time_in_a_race(machine, step_s):
    race_id, ann, bob = started_race(seed=None)
    machine.advance(5)
    submit(race_id, ann, ["r1-f", "stop"])
    version = view(race_id)["version"]
    machine.system_ms += step_s * 1000
    machine.advance(1)
    race = view(race_id)
    assert (race["paused_ms"], race["version"]) == (step_s * 1000, version + 1)
    assert clock.now_ms() == machine.system_ms
    submit(race_id, bob, ["r1-f", "stop"])
    assert (column(race_id, "best_ms"), column(race_id, "place")) == ([5000, 6000], [1, 2])
    assert codes(race_id) == []


def test_the_race_goes_on_while_any_worker_does(machine):
    race_id, ann, _ = started_race()
    hung = clock.setting
    heartbeat.stop_clock()
    machine.beat()
    machine.advance(20)
    clock.setting = hung
    submit(race_id, ann, ["r1-f"])
    assert (column(race_id, "best_ms")[0], codes(race_id)) == (20_000, ["open_deal"])


_HAPPENINGS = st.one_of(
    st.tuples(st.just("wait"), st.sampled_from([0.001, 0.4, 1, 2.9, 3, 50])),
    st.tuples(st.just("set the date"), st.sampled_from([-3600, -2, -0.3, 0.3, 2, 3600])),
    st.tuples(st.sampled_from(["beat", "beat", "restart"]), st.integers(0, 1)),
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(_HAPPENINGS, min_size=10, max_size=25))
def test_no_workers_clock_ever_runs_backwards(machine, happenings):
    workers, latest = [clock.setting] * 2, [0, 0]
    for what, value in happenings:
        if what == "wait":
            machine.wait(value)
        elif what == "set the date":
            machine.system_ms += round(value * 1000)
        else:
            clock.setting = workers[value]
            if what == "restart":
                heartbeat.stop_clock()
            heartbeat.beat()
            workers[value] = clock.setting
        for number, clock.setting in enumerate(workers):
            reading = clock.running_race_ms() or latest[number]
            assert reading >= latest[number]
            latest[number] = reading

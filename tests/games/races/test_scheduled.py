from datetime import timedelta

import pytest

from games import clock
from games.accounts.services import create_guest
from games.bots.services import seat_bot
from games.modes.series import entries
from games.modes.series import services as series
from games.modes.series.selectors import races_of, series_view
from games.races import lobby, presence
from tests.support.services import column, finish_in_order, view, waiting_race

pytestmark = pytest.mark.usefixtures("services")

WEEK_S = 7 * 24 * 3600


def next_week():
    return clock.now() + timedelta(seconds=WEEK_S)


def test_it_waits_for_its_time_even_if_all_are_ready(frozen):
    race_id, *users = waiting_race(scheduled_at=next_week())
    for user in users:
        lobby.set_ready(race_id, user)
    frozen.advance(WEEK_S - 0.001)
    assert view(race_id)["status"] == "waiting"
    frozen.advance(0.001)
    race = view(race_id)
    assert (race["status"], race["starts_at"]) == ("running", race["scheduled_at"])


def test_it_starts_with_those_who_are_ready(frozen):
    race_id, host, bob, gone, reloading = waiting_race(4, scheduled_at=next_week())
    lobby.set_ready(race_id, bob)
    lobby.set_ready(race_id, gone, while_connected=True)
    frozen.advance(WEEK_S - 1)
    presence.lapse(race_id, gone.id)
    lobby.set_ready(race_id, reloading, while_connected=True)
    presence.shorten_leases([(race_id, reloading.id)])
    frozen.advance(1)
    assert [user["id"] for user in column(race_id, "user")] == [bob.id, reloading.id]
    assert view(race_id)["host"] == host.id


def test_it_is_cancelled_if_no_person_is_ready(frozen):
    race_id, host = waiting_race(1, seats=2, scheduled_at=next_week())
    seat_bot(race_id, host, 1)
    frozen.advance(WEEK_S)
    assert view(race_id)["status"] == "cancelled"


def test_a_server_that_was_down_at_its_time_still_starts_it(frozen):
    race_id, *users = waiting_race(scheduled_at=next_week())
    frozen.advance(WEEK_S - 1)
    for user in users:
        lobby.set_ready(race_id, user, while_connected=True)
    frozen.advance(120)
    assert column(race_id, "status") == ["playing"] * 2


def test_the_host_can_start_it_early():
    race_id, host, _ = waiting_race(scheduled_at=next_week())
    assert lobby.start(race_id, host).status == "running"


def test_only_the_first_round_of_a_series_has_the_time(frozen):
    host, bob, late = map(create_guest, ["Ann", "Bob", "Cat"])
    options = {"seats": 3, "countdown_s": 0}
    made = series.create_series(host, 2, {}, options, scheduled_at=next_week())
    for user in (bob, late):
        entries.join(made.id, user)
    [first] = races_of(made)
    for user in (host, bob):
        lobby.set_ready(first.id, user)
    frozen.advance(WEEK_S)
    finish_in_order(first.id, [host, bob], frozen)
    shown = series_view(series.advance_series(made.id), "")
    assert [row["points"] for row in shown["standings"]] == [2, 1, 0]
    second = view(shown["races"][1])
    assert (second["scheduled_at"], len(second["players"])) == (None, 3)

"""Whatever happens to someone is one stored notice."""

from datetime import timedelta

import pytest
from django.test import Client

from games import clock
from games.accounts import blocks
from games.accounts.services import create_guest
from games.errors import AlreadyStarted, Forbidden
from games.modes.challenge import services as challenges
from games.modes.contest import services as contests
from games.modes.series import entries
from games.modes.series import services as series
from games.modes.series.selectors import running_series_of
from games.notices.selectors import unread_view
from games.notices.services import mark_read
from games.races import lobby, presence
from tests.support.night import Night
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    started_race,
    told,
    view,
    waiting_race,
)

pytestmark = pytest.mark.usefixtures("services")


def press(user, label):
    """Press the button of that name on the user's latest notice."""
    [action] = [a for a in unread_view(user.id)["notices"][0]["actions"] if a["label"] == label]
    (browser := Client()).force_login(user)
    assert browser.post(f"/api/v1{action['route']}", action["body"], "application/json").json()[
        "id"
    ]


def test_a_result_is_told_to_whoever_did_not_end_the_race(frozen):
    race_id, ann, bob = started_race()
    finish_in_order(race_id, [ann, bob], frozen)
    assert (told(ann), told(bob)) == (["Your race with Player 1 is over: place 1 of 2."], [])


def test_a_lobby_tells_those_who_lose_their_seats(frozen):
    race_id, host, bob, cat, dan = waiting_race(4)
    lobby.leave(race_id, host, bob.id)
    assert told(bob) == ["The host has removed you from your race."]
    lobby.join(race_id, bob)
    assert told(bob) == []
    lobby.set_ready(race_id, cat)
    lobby.start(race_id, host, ready_only=True)
    assert told(dan) == ["You were not ready when your race began, so you missed it."]

    lapsing, *users = waiting_race()
    frozen.advance(86400)
    assert view(lapsing)["status"] == "cancelled"
    assert [told(user) for user in users] == [["Your race was called off."]] * 2


def test_a_host_is_asked_once_to_start_and_can_do_it_from_the_notice(frozen):
    night = Night(frozen, "Ann Bob", seats=64, name="Club")
    ann, bob = night.users
    for user, is_ready in ((ann, True), (bob, True), (bob, False)):
        lobby.set_ready(night.race_id, user, is_ready)
    assert told(night.host) == []
    lobby.set_ready(night.race_id, bob)
    [notice] = unread_view(night.host.id)["notices"]
    assert "round 1 of “Club” are ready" in told(night.host)[0]
    lobby.set_ready(night.race_id, bob)
    assert unread_view(night.host.id)["notices"] == [notice]
    presence.shorten_leases([(night.race_id, bob.id)])
    frozen.advance(6)
    presence.lapse(night.race_id, bob.id)
    assert told(night.host) == []
    lobby.set_ready(night.race_id, bob)
    press(night.host, "Start it")
    assert (view(night.race_id)["status"], told(night.host)) == ("running", [])


@pytest.mark.parametrize(
    ("button", "answer"),
    [
        ("Admit", "The host has let you into “Club”."),
        ("Refuse", "The host has not let you into “Club”."),
    ],
)
def test_a_latecomer_asks_and_is_answered(frozen, button, answer):
    night, late = Night(frozen, name="Club"), create_guest("Late")
    for _ in range(2):
        entries.join(night.id, late)
    assert told(night.host) == ["Late asks to join “Club”."]
    press(night.host, button)
    assert (told(late), told(night.host)) == ([answer], [])


def test_a_series_tells_of_a_removal_a_void_and_its_end(frozen):
    night = Night(frozen)
    ann, bob, cat = night.users
    first = night.play(ann, bob, cat)
    night.view()
    for user in night.users:
        mark_read(user, [each["id"] for each in unread_view(user.id)["notices"]])
    entries.leave(night.id, night.host, bob.id)
    series.void_round(night.id, night.host, first)
    frozen.advance(1)
    series.stop(night.id, night.host)
    assert (told(bob), told(night.host)) == (["The host has removed you from your series."], [])
    assert (
        told(ann)
        == told(cat)
        == [
            "The host has voided round 1 of your series. "
            "It scores nothing, and will be played again.",
            "Your series has ended early.",
        ]
    )


def test_a_host_renames_and_reschedules_and_the_calendar_follows(frozen, client):
    soon, later = (clock.now() + timedelta(days=days) for days in (1, 2))
    night = Night(frozen, name="Club", scheduled_at=soon)
    other = series.create_series(
        night.host, 1, {}, {"seats": 2}, scheduled_at=soon + timedelta(hours=1)
    )

    def calendar():
        lines = client.get(f"/api/v1/series/{night.id}/event.ics").text.splitlines()
        fields = dict(line.split(":", 1) for line in lines if line.startswith(("DTSTART", "SEQ")))
        return fields["DTSTART"], int(fields["SEQUENCE"])

    first = calendar()
    assert [each.id for each in running_series_of(night.host)] == [night.id, other.id]
    with pytest.raises(Forbidden):
        series.change_series(night.id, night.users[0], name="Mine")
    series.change_series(night.id, night.host, name="Cup", scheduled_at=later)
    assert [each.id for each in running_series_of(night.host)] == [other.id, night.id]
    assert told(night.users[0]) == ["The host has given round 1 of “Cup” a new time."]
    assert (calendar()[0], calendar()[1] > first[1]) == (f"{later:%Y%m%dT%H%M%SZ}", True)

    lobby.start(night.race_id, night.host)
    assert (calendar()[0], told(night.users[0])) == (f"{clock.now():%Y%m%dT%H%M%SZ}", [])
    with pytest.raises(AlreadyStarted):
        series.change_series(night.id, night.host, scheduled_at=soon)
    series.stop(other.id, night.host)
    client.force_login(night.host)
    listed = [each["id"] for each in client.get("/api/v1/series").json()["results"]]
    assert sorted(listed) == sorted([night.id, other.id])
    assert all(each in client.get("/series/yours").text for each in listed)


def test_a_challenges_end_is_told_until_there_is_another(frozen):
    ann, bob = account("Ann"), account("Bob")
    challenges.decline(challenges.create_challenge(ann, bob, {}, {}).id, bob)
    assert (told(ann), told(bob)) == (["Bob declined your challenge."], [])
    challenges.create_challenge(ann, bob, {}, {})
    assert told(ann) == []
    frozen.advance(600)
    challenges.expire_challenges()
    assert told(ann) == ["Bob did not answer your challenge in time."]
    assert told(bob) == ["Ann’s challenge has expired."]


def test_a_contests_player_who_is_unblocked_can_play_and_hears_the_result(frozen):
    host, bob = account(), account()
    closes_at = clock.now() + timedelta(days=3)
    contest = contests.create_contest(host, {}, {"seats": 1}, closes_at=closes_at, name="Cup")
    contests.enter(contest.id, bob)
    blocks.block(host, bob)
    with pytest.raises(Forbidden):
        contests.enter(contest.id, bob)
    assert told(bob) == ["Your seat in “Cup” has been freed."]
    blocks.unblock(host, bob)
    begin(race_id := contests.enter(contest.id, bob)[0].id, [bob], frozen)
    finish_in_order(race_id, [bob], frozen)
    assert (told(bob), told(host)) == (
        ["“Cup” has finished: place 1 of 1."],
        ["“Cup” has finished."],
    )

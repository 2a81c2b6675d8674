"""What ends a race early, and what must not."""

import pytest

from games import clock
from games.accounts import erasure
from games.bots import skipping
from games.errors import Forbidden, GameOver, NotStarted
from games.models import Race
from games.moderation import bans
from games.modes.series import entries
from games.modes.series import services as series
from games.races import lobby
from tests.support.night import Night
from tests.support.services import begin, column, started_race, submit, verified_replay, view

pytestmark = pytest.mark.usefixtures("services")


def test_the_race_gives_the_idle_deadline_once_it_applies(frozen):
    race_id, ann, bob = started_race()
    assert view(race_id)["idle_ends_at"] is None
    submit(race_id, ann, ["stop"])
    frozen.advance(100)
    submit(race_id, bob, ["r1-f"])
    promised = clock.timestamp(clock.to_datetime(frozen.ms + 120_000))
    frozen.advance(119.999)
    assert (view(race_id)["status"], view(race_id)["idle_ends_at"]) == ("running", promised)
    frozen.advance(0.001)
    assert (view(race_id)["status"], view(race_id)["idle_ends_at"]) == ("finished", None)


def test_only_the_host_ends_a_round_and_only_a_void_one(frozen):
    night = Night(frozen, "Ann Bob")
    ann, first = night.users[0], night.race_id
    with pytest.raises(NotStarted):
        skipping.finish_now(first, night.host)
    begin(first, night.users, frozen)
    with pytest.raises(Forbidden):
        skipping.finish_now(first, night.host)
    version = view(first)["version"]
    series.void_round(night.id, night.host, first)
    assert (view(first)["void"], view(first)["version"]) == (True, version + 1)
    with pytest.raises(Forbidden):
        skipping.finish_now(first, ann)
    skipping.finish_now(first, night.host)
    assert verified_replay(first)
    assert [each["number"] for each in night.view()["schedule"]] == [1, 1]


@pytest.mark.parametrize("when", ["countdown", "running"])
def test_no_round_waits_for_a_removed_player(frozen, when):
    night = Night(frozen, "Ann Bob")
    (ann, bob), first = night.users, night.race_id
    Race.objects.update(countdown_s=3)
    lobby.start(first, night.host)
    frozen.advance(3 if when == "running" else 0)
    assert view(first)["status"] == when
    entries.leave(night.id, night.host, bob.id)
    frozen.advance(3)
    assert (view(first)["removed"], column(first, "status")) == ([bob.id], ["playing", "timed_out"])
    with pytest.raises(GameOver):
        submit(first, bob, ["r1-f"])
    frozen.advance(600)  # nor does the removal hurry the others
    submit(first, ann, ["r1-f", "stop"])
    assert verified_replay(first)["players"][0]["place"] == 1


@pytest.mark.parametrize("end", [erasure.delete_account, bans.ban])
def test_no_race_waits_for_a_user_who_is_gone(end):
    race_id, ann, bob = started_race()
    submit(race_id, ann, ["r1-f", "stop"])
    end(bob)
    assert column(race_id, "status") == ["stopped", "timed_out"]
    assert verified_replay(race_id)

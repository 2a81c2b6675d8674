import pytest
from asgiref.sync import async_to_sync
from django.db import IntegrityError

from games import clock
from games.accounts import services as accounts
from games.deals.services import make_deal, reserve
from games.errors import Cancelled
from games.infra.bus import get_bus
from games.models import Race
from games.modes.daily.models import Attempt
from games.races import lobby, play
from games.races.locking import lock_race
from tests.support.services import started_race, submit, view, waiting_race

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def published(monkeypatch):
    messages = []
    monkeypatch.setattr(get_bus(), "publish", lambda topic, message: messages.append(message))
    return messages


@pytest.mark.parametrize(
    "change",
    [
        lambda race: setattr(race, "public", True),
        lambda race: race.removed.append("changed in place"),
        lambda race: (race.touch(), race.touch(), setattr(race, "seats", 9)),
    ],
)
def test_any_change_is_saved_published_and_raises_the_version_once(change, published):
    race_id, *_ = waiting_race()
    version = view(race_id)["version"]
    published.clear()
    with lock_race(race_id) as race:
        change(race)
        assert not published
    stored = Race.objects.get()
    assert (stored.public, stored.removed, stored.seats) == (race.public, race.removed, race.seats)
    assert [stored.version] == [each["race"]["version"] for each in published] == [version + 1]


def test_a_new_due_time_is_saved_quietly(published):
    race_id, *_ = started_race()
    version = view(race_id)["version"]
    published.clear()
    with lock_race(race_id) as race:
        race.due -= 1
    assert (Race.objects.get().due, view(race_id)["version"], published) == (race.due, version, [])


def test_a_failed_block_leaves_nothing(published):
    race_id, *_ = waiting_race()
    published.clear()

    def fail():
        with lock_race(race_id) as race:
            race.public = True
            race.games.all().delete()
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fail()
    assert (view(race_id)["public"], len(view(race_id)["players"]), published) == (False, 2, [])


def test_a_deadline_is_applied_first_and_outlasts_a_refusal(frozen):
    race_id, ann, _ = waiting_race()
    frozen.advance(86400)
    with pytest.raises(Cancelled):
        lobby.set_ready(race_id, ann)
    assert Race.objects.get().status == "cancelled"


def test_a_last_move_that_arrived_in_time_counts_though_it_is_stored_late(frozen):
    race_id, ann = started_race(1)
    submit(race_id, ann, ["r1-f"])
    frozen.advance(899)
    received = frozen.ms
    frozen.advance(2)
    game = async_to_sync(play.submit)(race_id, ann.id, 2, "stop", None, received)
    assert (game["status"], view(race_id)["ended_ms"]) == ("stopped", 899_000)


def test_a_second_lock_inside_the_first_is_refused():
    race_id, ann, _ = waiting_race()
    with lock_race(race_id), pytest.raises(RuntimeError, match="locked already"):
        lobby.set_ready(race_id, ann)
    assert lobby.set_ready(race_id, ann).games.get(user=ann).ready


def test_only_a_used_deal_is_called_one():
    ann, deal, today = accounts.create_guest(), make_deal()[0], clock.today()
    reserve(deal, "daily")
    lobby.create_race(ann, deal, kind="daily", details=Attempt(day=today, user=ann))
    with pytest.raises(IntegrityError):
        lobby.create_race(ann, deal, kind="daily", details=Attempt(day=today, user=ann))
    with pytest.raises(IntegrityError):
        lobby.create_race(ann, make_deal(seed="winter")[0], rated=True)

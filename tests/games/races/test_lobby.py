import pytest

from games import errors
from games.accounts import services as accounts
from games.deals.services import make_deal
from games.engine.seeds import commitment
from games.races import lobby, presence
from tests.support.services import column, started_race, submit, view, waiting_race

pytestmark = pytest.mark.usefixtures("services")

NO_CHANGE = None
TABLE = {
    "join": ["already_started", "already_started", "already_started", "cancelled"],
    "ready": [NO_CHANGE, NO_CHANGE, NO_CHANGE, "cancelled"],
    "leave": ["already_started", "already_started", NO_CHANGE, NO_CHANGE],
    "start": [NO_CHANGE, NO_CHANGE, NO_CHANGE, "cancelled"],
    "join again": [NO_CHANGE] * 4,
}
STATUSES = ["countdown", "running", "finished", "cancelled"]


@pytest.mark.parametrize("status", STATUSES)
@pytest.mark.parametrize("action", TABLE)
def test_each_action_once_the_lobby_has_closed(action, status, frozen):
    race_id, host, _ = waiting_race(seats=3, countdown_s=5)
    if status != "cancelled":
        lobby.start(race_id, host)
    frozen.advance({"countdown": 0, "running": 5}.get(status, 86400))
    before = view(race_id)
    assert before["status"] == status

    act = {
        "join": lambda: lobby.join(race_id, accounts.create_guest()),
        "join again": lambda: lobby.join(race_id, host),
        "ready": lambda: lobby.set_ready(race_id, host),
        "leave": lambda: lobby.leave(race_id, host),
        "start": lambda: lobby.start(race_id, host),
    }[action]
    if code := TABLE[action][STATUSES.index(status)]:
        with pytest.raises(errors.Refusal) as caught:
            act()
        assert caught.value.code == code
    else:
        act()
    assert view(race_id) == before


def test_the_countdown_needs_every_seat_taken_and_ready():
    race_id, ann, bob = waiting_race(seats=3, countdown_s=3)
    lobby.set_ready(race_id, ann)
    lobby.set_ready(race_id, bob)
    cy = accounts.create_guest()
    lobby.join(race_id, cy)
    lobby.set_ready(race_id, bob, False)
    assert lobby.set_ready(race_id, cy).status == "waiting"
    assert lobby.set_ready(race_id, bob).status == "countdown"


def test_a_leaving_host_hands_over_and_the_last_player_cancels():
    race_id, ann, bob, cy = waiting_race(3, seed=None)
    assert lobby.leave(race_id, ann).host_id == bob.id
    with pytest.raises(errors.Forbidden):
        lobby.leave(race_id, cy, bob.id)
    with pytest.raises(errors.Forbidden):
        lobby.start(race_id, cy)
    with pytest.raises(errors.NotAPlayer):
        lobby.set_ready(race_id, ann)
    lobby.leave(race_id, bob, cy.id)
    assert view(race_id)["deal"]["seed"] is None
    lobby.leave(race_id, bob)
    race = view(race_id)
    assert (race["status"], race["deal"]["sealed"], race["sealed"]) == ("cancelled", False, True)
    assert commitment("duchess", race["deal"]["seed"]) == race["deal"]["commitment"]


def test_a_host_without_a_seat_needs_players_to_start():
    host = accounts.create_guest()
    race = lobby.create_race(host, make_deal()[0], play=False)
    with pytest.raises(errors.NoPlayers):
        lobby.start(race.id, host)
    unwanted = accounts.create_guest()
    lobby.join(race.id, unwanted)
    assert lobby.leave(race.id, host, unwanted.id).status == "waiting"
    lobby.join(race.id, accounts.create_guest())
    assert lobby.start(race.id, host).status == "countdown"


def test_a_sealed_deal_serves_one_race_and_is_then_open():
    host, (deal, _) = accounts.create_guest(), make_deal()
    race = lobby.create_race(host, deal)
    with pytest.raises(errors.DealUsed):
        lobby.create_race(host, deal)
    lobby.leave(race.id, host)
    deal.refresh_from_db()
    assert not lobby.create_race(host, deal).sealed


def test_an_open_deal_is_hidden_until_the_start(frozen):
    race_id, *_ = started_race(countdown_s=3)
    assert (view(race_id)["deal"]["seed"], view(race_id)["deal"]["layout"]) == (None, None)
    frozen.advance(3)
    assert view(race_id)["deal"]["seed"] == "winter"


def test_ordinary_moves_leave_the_version_alone():
    race_id, ann, _ = started_race()
    version = view(race_id)["version"]
    submit(race_id, ann, ["r1-f", "draw"])
    assert (view(race_id)["version"], column(race_id, "seq")) == (version, [2, 0])
    submit(race_id, ann, ["stop"], first=3)
    assert view(race_id)["version"] > version


def test_a_host_without_a_seat_outlasts_visitors():
    host, visitor = accounts.create_guest(), accounts.create_guest()
    race_id = lobby.create_race(host, make_deal()[0]).id
    lobby.leave(race_id, host, stay_host=True)
    lobby.join(race_id, visitor)
    lobby.leave(race_id, visitor)
    assert [view(race_id)[name] for name in ("status", "host", "players")] == [
        "waiting",
        host.id,
        [],
    ]
    assert lobby.leave(race_id, host).status == "cancelled"


def test_a_removal_is_on_record_until_the_player_is_back():
    race_id, ann, bob = waiting_race()
    lobby.leave(race_id, ann, bob.id)
    assert view(race_id)["removed"] == [bob.id]
    lobby.join(race_id, bob)
    lobby.leave(race_id, bob)
    assert view(race_id)["removed"] == []


def test_a_race_does_not_start_on_the_word_of_a_browser_that_has_gone(frozen):
    race_id, ann, bob = waiting_race()
    seat = (race_id, ann.id)
    lobby.set_ready(race_id, ann, while_connected=True)
    assert presence.expiring_leases() == []
    presence.shorten_leases([seat])
    assert lobby.set_ready(race_id, bob).status == "waiting"
    frozen.advance(5)
    assert presence.expiring_leases() == [(*seat, True, True)]
    presence.lapse(*seat)
    assert [player["ready"] for player in view(race_id)["players"]] == [False, True]


def test_a_reload_keeps_a_player_ready():
    race_id, ann, bob = waiting_race()
    lobby.set_ready(race_id, ann, while_connected=True)
    presence.shorten_leases([(race_id, ann.id)])
    lobby.set_ready(race_id, bob)
    presence.renew(race_id, ann.id)
    assert (view(race_id)["status"], presence.expiring_leases()) == ("running", [])


def test_a_programs_readiness_needs_no_socket(frozen):
    race_id, ann, bob = waiting_race()
    lobby.set_ready(race_id, ann)
    frozen.advance(3600)
    assert lobby.set_ready(race_id, bob).status == "running"


def test_a_programs_readiness_lapses_once_its_sockets_have_gone(frozen):
    race_id, ann, bob, cat = waiting_race(3)
    for user in (ann, bob):
        lobby.set_ready(race_id, user)
    presence.shorten_leases([(race_id, ann.id)])
    presence.shorten_leases_of([bob.id])
    assert lobby.set_ready(race_id, cat).status == "waiting"
    frozen.advance(5)
    for lease in presence.expiring_leases():
        assert not lease.needs_race_socket
        presence.lapse(lease.race_id, lease.user_id)
    assert [player["ready"] for player in view(race_id)["players"]] == [False, False, True]

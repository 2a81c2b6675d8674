import pytest

from games.accounts import erasure
from games.accounts import services as accounts
from games.bots import services as bots
from games.deals.services import make_deal
from games.errors import NoPlayers, NotAPlayer, NotFinished, RaceFull
from games.models import BotSeat, Race
from games.moderation import bans
from games.modes.rematch.services import offer_or_accept
from games.races import lobby
from tests.support.services import (
    begin,
    finish_in_order,
    started_race,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


def test_a_rematch_keeps_the_options_and_the_score(frozen):
    race_id, ann, bob = started_race(undo="off", time_limit_s=77, public=True)
    first = view(race_id)
    with pytest.raises(NotFinished):
        offer_or_accept(race_id, ann)
    for order in ([ann, bob], [bob, ann], [ann, bob]):
        finish_in_order(race_id, order, frozen)
        earlier, race_id = view(race_id), offer_or_accept(race_id, bob).id
        assert view(earlier["id"])["version"] > earlier["version"]
        assert offer_or_accept(earlier["id"], ann).id == view(earlier["id"])["rematch"] == race_id
        begin(race_id, order, frozen)
    last = view(race_id)
    assert last["wins"] == {ann.id: 2, bob.id: 1}
    assert [last[name] for name in Race.OPTIONS] == [first[name] for name in Race.OPTIONS]
    assert (last["sealed"], last["deal"]["seed"]) == (True, None)


def test_seats_are_kept_and_a_lapsed_offer_is_replaced(frozen):
    race_id, ann, bob = started_race()
    finish_in_order(race_id, [ann, bob], frozen)
    offer, stranger = offer_or_accept(race_id, ann).id, accounts.create_guest()
    assert view(offer)["held_for"] == [bob.id]
    with pytest.raises(NotAPlayer):
        offer_or_accept(race_id, stranger)
    with pytest.raises(RaceFull, match="kept"):
        lobby.join(offer, stranger)
    frozen.advance(600)
    assert offer_or_accept(race_id, bob).id == offer_or_accept(race_id, ann).id != offer


def test_a_rematch_waits_for_the_players_and_not_for_spare_seats(frozen):
    race_id, ann, bob = started_race(seats=4)
    finish_in_order(race_id, [ann, bob], frozen)
    again = offer_or_accept(race_id, ann).id
    lobby.set_ready(again, ann)
    with pytest.raises(NoPlayers):
        lobby.start(again, ann)
    assert lobby.set_ready(offer_or_accept(race_id, bob).id, bob).status == "running"


def test_the_running_score_keeps_a_player_who_skips_a_rematch(frozen):
    race_id, *users = started_race(3)
    cat, *others = users
    finish_in_order(race_id, users, frozen)
    for _ in range(2):
        [race_id] = {offer_or_accept(race_id, user).id for user in others}
        lobby.start(race_id, others[0])
        finish_in_order(race_id, others, frozen)
    race = view(offer_or_accept(race_id, others[0]).id)
    assert race["wins"] == {cat.id: 1, others[0].id: 2, others[1].id: 0}
    assert {user["name"] for user in race["earlier_players"]} == {cat.name, others[1].name}
    assert (race["held_for"], race["is_rematch"]) == ([others[1].id], True)


@pytest.mark.parametrize("how", ["deleted before", "deleted after", "banned", "leaves"])
def test_no_seat_is_kept_for_an_opponent_who_is_gone(frozen, how):
    race_id, ann, bob = started_race(seats=3)
    finish_in_order(race_id, [ann, bob], frozen)
    if how == "deleted before":
        erasure.delete_account(bob)
    again = offer_or_accept(race_id, ann).id
    lobby.set_ready(again, ann)
    if how == "leaves":
        lobby.leave(offer_or_accept(race_id, bob).id, bob)
    elif how != "deleted before":
        (bans.ban if how == "banned" else erasure.delete_account)(bob)
    assert (view(again)["status"], view(again)["held_for"]) == ("waiting", [])
    with pytest.raises(NoPlayers):
        lobby.start(again, ann)
    lobby.join(again, cat := accounts.create_guest())
    assert lobby.set_ready(again, cat).status == "running"


def test_a_house_bot_is_always_up_for_a_rematch(frozen):
    ann = accounts.create_guest()
    race_id = lobby.create_race(ann, make_deal()[0], countdown_s=0).id
    bots.seat_bot(race_id, ann, 2)
    begin(race_id, [ann], frozen)
    frozen.advance(900)
    again = offer_or_accept(race_id, ann).id
    begin(again, [ann], frozen)
    assert view(again)["status"] == "running"
    assert BotSeat.objects.filter(game__race=again).count() == 1

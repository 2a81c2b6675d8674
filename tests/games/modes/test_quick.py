import pytest

from games.accounts import services as accounts
from games.bots import services as bots
from games.errors import Forbidden, Unavailable
from games.models import Race, Rating
from games.modes.quick import queue
from games.races import lobby
from tests.support.services import account, begin, paired, stock_pool, submit, view

pytestmark = pytest.mark.usefixtures("services")


def rated(rating):
    user = account()
    Rating.objects.create(user=user, mu=rating, sigma=100, races=20, shown=rating)
    return user


def players(race_id):
    return {player["user"]["id"] for player in view(race_id)["players"]}


def test_the_same_race_is_given_until_it_starts(frozen):
    stock_pool(2)
    ann, bob, cat = account(), account(), account()
    assert [queue.wait(ann), queue.wait(ann)] == [None, None]
    race_id = queue.wait(bob)
    race = view(race_id)
    assert (race["undo"], race["sealed"], race["deal"]["winnable"]) == ("safe", True, True)
    assert queue.wait(cat) is None
    for user in (ann, bob):
        lobby.set_ready(race_id, user)
    assert queue.wait(ann) == queue.withdraw(bob) == race_id

    frozen.advance(3)
    assert queue.wait(ann) is None  # though Cat waits: nobody is in two at once
    assert queue.resume_match(ann).id == race_id
    submit(race_id, ann, ["stop"])
    assert players(queue.wait(ann)) == {ann.id, cat.id}


def test_the_nearest_in_rating_is_chosen():
    stock_pool()
    low, high, newcomer = rated(1350), rated(1620), rated(1500)
    assert [queue.wait(low), queue.wait(high)] == [None, None]
    assert players(queue.wait(newcomer)) == {high.id, newcomer.id}


def test_no_more_are_asked_than_there_are_deals_for_and_the_longest_wait_first(frozen, settings):
    settings.POOL_SIZE = 10
    users = [account() for _ in range(6)]
    for user in users:
        assert queue.wait(user) is None
        frozen.advance(1)
    ids = [user.id for user in users]
    assert queue.users_to_poll(ids) == []
    stock_pool(2)
    assert queue.users_to_poll(ids) == users[:2]


def test_the_reach_widens_with_the_wait(frozen):
    stock_pool()
    low, high = rated(1200), rated(2000)
    for _ in range(8):
        assert [queue.wait(low), queue.wait(high)] == [None, None]
        frozen.advance(1)
    assert queue.wait(low)


@pytest.mark.parametrize("how", ["lapses", "withdraws"])
def test_someone_who_has_gone_is_not_paired(frozen, how):
    stock_pool()
    ann, bob = account(), account()
    queue.wait(ann)
    frozen.advance(30) if how == "lapses" else queue.withdraw(ann)
    assert queue.wait(bob) is None
    assert queue.wait(ann)


def test_a_no_show_costs_twenty_seconds_and_sits_out(frozen):
    ann, absent, cat, dan = account(), account(), rated(2500), account()
    race_id = paired(ann, absent, frozen)
    stock_pool(2)
    lobby.set_ready(race_id, ann)
    frozen.advance(20)
    assert view(race_id)["status"] == "cancelled"
    assert not Rating.objects.exclude(user=cat).exists()

    assert [queue.wait(absent), queue.withdraw(absent), queue.wait(absent)] == [None] * 3
    assert queue.wait(ann) is None
    assert players(queue.wait(cat)) == {ann.id, cat.id}  # Ann's wait so far still counts
    frozen.advance(9)
    assert [queue.wait(absent), queue.wait(dan), queue.sits_out_s(absent)] == [None, None, 1]
    frozen.advance(1)
    assert players(queue.wait(dan)) == {absent.id, dan.id}


def test_refusing_opponents_costs_more_each_time_and_costs_them_nothing(frozen):
    picky, bob, pauses = account(), account(), []
    stock_pool(6)

    def refuse():
        queue.wait(bob)
        race_id = queue.wait(picky)
        lobby.set_ready(race_id, picky)
        assert (queue.withdraw(picky), view(race_id)["status"]) == (None, "cancelled")
        assert (queue.wait(bob), queue.wait(picky), queue.sits_out_s(bob)) == (None, None, 0)
        pauses.append(queue.sits_out_s(picky))
        frozen.advance(pauses[-1])

    for _ in range(5):
        refuse()
    frozen.advance(3600)
    refuse()
    assert pauses == [10, 30, 90, 270, 270, 10]


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_match_missed_a_day_ago_is_forgiven(frozen, leaves_first):
    absent, pauses = account(), []
    for away_s in (86400, 0):
        lobby.set_ready(paired(absent, rival := account(), frozen), rival)
        frozen.advance(away_s or 20)
        if leaves_first and away_s:
            queue.withdraw(absent)
        queue.wait(absent)
        pauses.append(queue.sits_out_s(absent))
    assert pauses == [0, 10]


def test_neither_player_has_a_hosts_powers(frozen):
    ann, bob = account(), account()
    race_id = paired(ann, bob, frozen)
    for act in (
        lambda: lobby.start(race_id, ann),
        lambda: lobby.leave(race_id, ann, bob.id),
        lambda: bots.seat_bot(race_id, ann, 1),
    ):
        with pytest.raises(Forbidden, match="quick match"):
            act()
    begin(race_id, [ann, bob], frozen)
    assert view(race_id)["status"] == "running"


def test_an_empty_pool_loses_nobody_their_place(settings):
    ann, bob = accounts.create_guest(), accounts.create_guest()
    queue.wait(ann)
    with pytest.raises(Unavailable, match="keeps no winnable deals"):
        queue.wait(bob)
    settings.POOL_SIZE = 1
    assert queue.wait(bob) is None
    stock_pool()
    assert queue.wait(ann) == queue.wait(bob) == Race.objects.get().id

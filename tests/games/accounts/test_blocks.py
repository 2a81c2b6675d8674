from datetime import timedelta

import pytest

from games import clock, errors
from games.accounts import blocks
from games.accounts.services import create_guest
from games.modes.contest import services as contests
from games.modes.quick import queue
from games.modes.rematch.services import offer_or_accept
from games.modes.series import entries
from games.modes.series.services import create_series
from games.races import lobby
from tests.support.services import (
    account,
    finish_in_order,
    started_race,
    stock_pool,
    view,
    waiting_race,
)

pytestmark = pytest.mark.usefixtures("services")


def test_a_blocked_user_joins_nothing_that_the_blocker_hosts():
    race_id, host = waiting_race(1, seats=2)
    pest, tomorrow = create_guest(), clock.now() + timedelta(days=1)
    blocks.block(host, pest)
    blocks.block(host, pest)
    for join, made_id in [
        (lobby.join, race_id),
        (entries.join, create_series(host, 2, {}, {"seats": 2}).id),
        (entries.join, create_series(host, 2, {}, {"seats": 1}).id),  # to ask
        (contests.enter, contests.create_contest(host, {}, {"seats": 2}, closes_at=tomorrow).id),
    ]:
        with pytest.raises(errors.Forbidden):
            join(made_id, pest)
    blocks.unblock(host, pest)
    assert lobby.join(race_id, pest).games.count() == 2


@pytest.mark.parametrize("order", [1, -1])
def test_the_two_are_not_paired_whoever_asks_first(frozen, order):
    stock_pool()
    first, second = [blocker := create_guest(), pest := create_guest()][::order]
    blocks.block(blocker, pest)
    assert [queue.wait(first), queue.wait(second), queue.wait(first)] == [None] * 3
    assert queue.wait(create_guest()) is not None


def test_a_declared_bot_is_paired_with_bots_alone(frozen):
    stock_pool()
    bot, person = account(bot=True), account()
    assert [queue.wait(bot), queue.wait(person), queue.wait(bot)] == [None] * 3
    assert queue.wait(account(bot=True)) == queue.wait(bot) is not None


def test_a_blocked_players_rematch_invites_nobody_who_blocked_them(frozen):
    race_id, blocker, pest = started_race()
    finish_in_order(race_id, [blocker, pest], frozen)
    blocks.block(blocker, pest)
    assert view(offer_or_accept(race_id, pest).id)["held_for"] == []

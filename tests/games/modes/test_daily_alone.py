"""The daily deal's par, calendar, late tries and own review."""

import json
import re
from datetime import timedelta

import pytest

from games import clock
from games.engine.deals import deal
from games.engine.variants import DUCHESS
from games.errors import Invalid, NotFinished, NotFound
from games.modes.daily import late, selectors
from games.modes.daily import services as daily
from games.modes.daily.par import set_next_par
from games.modes.daily.review import own_review
from games.operations.cleanup import clean_up
from games.races import lobby
from games.solver import jobs
from tests.support.lines import SEED, WIN
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    play_daily,
    stock_pool,
    submit_as_a_person,
    verified_replay,
)

pytestmark = pytest.mark.usefixtures("services")
CARD = re.compile(r'"([A2-9TJQK][CDHS])"')


def days_ago(count):
    return clock.today() - timedelta(days=count)


def test_the_par_is_there_before_anyone_plays_and_shows_no_card(settings, frozen):
    settings.POOL_SIZE = 1
    stock_pool(seed=SEED)
    assert [set_next_par(), set_next_par()] == [True, False]
    shown = selectors.day_view(clock.today(), None, "")
    assert [bot["level"] for bot in shown["par"]] == [1, 2, 3, 4, 5]
    assert all((bot["best"] == 52) == (bot["status"] == "won") for bot in shown["par"])
    assert shown["sealed"]
    assert not CARD.search(json.dumps(shown))
    frozen.advance(50 * 86400)
    daily.reveal_past_deals()
    clean_up()
    assert late.try_late(account(), days_ago(50))[0].deal.seed == SEED


def test_a_late_try_is_on_the_calendar_but_on_no_table_and_mends_no_streak(frozen):
    ann, bob = account(), account()
    stock_pool(3)
    play_daily(ann, frozen)
    frozen.advance(2 * 86400)
    play_daily(ann, frozen)
    race, is_new = late.try_late(ann, days_ago(1))
    begin(race.id, [ann], frozen)
    finish_in_order(race.id, [ann], frozen)
    assert (is_new, late.try_late(ann, days_ago(1))) == (True, (race, False))
    assert late.try_late(bob, days_ago(1))[0].deal == race.deal
    assert late.try_late(ann, days_ago(2))[0].kind == "daily"
    assert (selectors.streak(ann), selectors.table(days_ago(1)).rows) == (1, [])
    month = late.calendar_view(late.parse_month(None), ann)
    assert [(each["mine"] and each["mine"]["best"], each["late"]) for each in month[-4:]] == [
        (None, False), (1, False), (1, True), (1, False)
    ]  # fmt: skip
    assert verified_replay(race.id)["sealed"] is False


def test_a_late_try_that_was_left_can_be_made_again():
    stock_pool()
    race, _ = late.try_late(ann := account(), days_ago(60))
    lobby.leave(race.id, ann)
    assert late.try_late(ann, days_ago(60))[1]
    with pytest.raises(Invalid):
        late.try_late(ann, days_ago(61))


@pytest.mark.parametrize("was_played", [True, False])
def test_no_late_try_opens_a_deal_that_may_still_be_in_play(frozen, was_played):
    stock_pool()
    if was_played:
        play_daily(account(), frozen)
    frozen.ms = clock.end_of(clock.today()) + 60_000
    with pytest.raises(NotFinished):
        late.try_late(ann := account(), days_ago(1))
    frozen.advance(16 * 60)
    assert not late.try_late(ann, days_ago(1))[0].deal.sealed


@pytest.mark.parametrize("text", ["2026", "2026-13", "January", "1999-12", "2999-01", "2026-01-05"])
def test_a_bad_month_is_refused(text):
    with pytest.raises(Invalid):
        late.parse_month(text)


def test_the_own_review_comes_at_the_finish_and_holds_only_seen_cards(frozen):
    stock_pool(seed=SEED)
    race_id = daily.enter(ann := account())[0].id
    begin(race_id, [ann], frozen)
    with pytest.raises(NotFinished):
        own_review(ann, clock.today())
    submit_as_a_person(race_id, ann, [*WIN[:12], "stop"], frozen, 30)
    review = own_review(ann, clock.today())
    unseen = deal(DUCHESS, SEED).talon[WIN[:12].count("draw") :]
    assert review["chances"]
    assert not set(CARD.findall(json.dumps(review))) & set(unseen)
    with pytest.raises(NotFound):
        own_review(account(), clock.today())


def test_the_own_review_is_the_same_however_the_unseen_cards_lie(monkeypatch):
    opening, moves = deal(DUCHESS, SEED), WIN[:12]
    seen = moves.count("draw")
    other = opening._replace(talon=opening.talon[:seen] + opening.talon[seen:][::-1])
    review = jobs.review_sealed_game("duchess", SEED, moves)
    monkeypatch.setattr(jobs, "deal", lambda *_: other)
    assert jobs.review_sealed_game("duchess", SEED, moves) == review

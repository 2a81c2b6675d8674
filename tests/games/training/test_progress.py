from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from frontend.training.progress.milestones import milestones
from games import clock
from games.accounts import erasure
from games.bots.services import seat_bot
from games.deals.pool import order_deal
from games.deals.services import make_deal
from games.errors import Invalid
from games.models import Analysis, Deal, Game, Race, Rating
from games.moderation import results
from games.modes.daily import services as daily
from games.modes.ghost.services import create_ghost_race
from games.modes.rematch.services import offer_or_accept
from games.modes.untimed.services import start_or_resume
from games.races import lobby
from games.solver import jobs
from games.training.progress.habits import rank_habits
from games.training.progress.models import PlayedGame, Standing, Week
from games.training.progress.selectors import progress_view
from games.training.progress.studies import catch_up_and_study, study_next
from games.training.puzzles import services as puzzles
from games.training.puzzles.models import Puzzle
from tests.support.lines import SEED, WIN
from tests.support.services import (
    account,
    begin,
    stock_pool,
    submit,
    submit_as_a_person,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


def progress(user):
    user.refresh_from_db()
    return progress_view(user, catch_up_and_study(user))


def sealed_deal_that_win_clears():
    Deal.objects.update(commitment=F("id"))  # so that the seed can be dealt again
    stock_pool(seed=SEED)
    return order_deal(winnable=True)[0]


def clear_a_deal(user, frozen, seconds):
    race = lobby.create_race(user, sealed_deal_that_win_clears(), seats=1, countdown_s=0)
    begin(race.id, [user], frozen)
    submit_as_a_person(race.id, user, WIN, frozen, seconds)
    return race.id


def race_bot(user, frozen, level, *, wins, seed=None, **options):
    race = lobby.create_race(user, make_deal("duchess", seed)[0], countdown_s=0, **options)
    bot = seat_bot(race.id, user, level).games.get(user__house_level=level).user
    begin(race.id, [user], frozen)
    for player in (user, bot) if wins else (bot, user):
        frozen.advance(1)
        submit(race.id, player, ["r1-f", "stop"])
    return race.id


def told_of(user, race_id):
    progress(user)
    return milestones(Game.objects.get(user=user, race=race_id))


def test_weeks_count_games_and_the_median_of_timed_wins(frozen):
    ann, monday = account(), clock.today() - timedelta(days=clock.today().weekday())
    first = clear_a_deal(ann, frozen, 200)
    assert told_of(ann, first) == ["A personal best: 3:20 is your time to beat."]
    assert told_of(ann, clear_a_deal(ann, frozen, 300)) == []
    race_bot(ann, frozen, 1, wins=False)
    frozen.advance(7 * 86400)
    best = clear_a_deal(ann, frozen, 100)
    assert told_of(ann, best) == ["A personal best: 1:40, down from 3:20."]
    found = progress(ann)
    assert [
        [week[key] for key in ("start", "games", "cleared", "median_ms")] for week in found["weeks"]
    ] == [
        [monday.isoformat(), 3, 2, 250_000],
        [(monday + timedelta(days=7)).isoformat(), 1, 1, 100_000],
    ]
    assert found["bests"][0]["race"] == best
    results.hold(ann.games.get(race=best), account(), "")
    assert progress(ann)["weeks"][-1]["median_ms"] is None


def test_an_untimed_game_waits_for_days_and_sets_no_time(frozen):
    ann = account()
    stock_pool(seed=SEED)
    race, is_new = start_or_resume(ann, winnable=True)
    begin(race.id, [ann], frozen)
    submit(race.id, ann, WIN[:3])
    race_bot(ann, frozen, 1, wins=True)
    frozen.advance(20 * 86400)
    assert sum(week["games"] for week in progress(ann)["weeks"]) == 1
    assert (is_new, start_or_resume(ann)) == (True, (race, False))
    for seq, move in enumerate(WIN[3:], 4):
        frozen.advance(1)
        submit(race.id, ann, [move], first=seq)
    [week] = progress(ann)["weeks"]
    assert (week["games"], week["cleared"], week["median_ms"]) == (2, 1, None)
    assert progress(ann)["bests"] == []
    assert verified_replay(race.id)["players"][0]["status"] == "won"
    with pytest.raises(Invalid):
        create_ghost_race(ann, {"race": race.id, "user": ann.id})
    stock_pool()
    assert offer_or_accept(race.id, ann).time_limit_s == 900
    assert start_or_resume(ann)[1]


def test_an_untimed_game_ends_after_three_weeks(frozen):
    ann = account()
    race, _ = start_or_resume(ann)
    begin(race.id, [ann], frozen)
    frozen.advance(21 * 86400)
    assert start_or_resume(ann)[1]
    assert view(race.id)["status"] == "finished"


def test_the_ladder_is_climbed_in_turn_and_touches_no_leaderboard(frozen):
    ann = account()
    assert (progress(ann)["ladder"]["rating"], progress(ann)["ladder"]["next"]) == (None, 1)
    race_bot(ann, frozen, 1, wins=False)
    after_loss = progress(ann)["ladder"]["rating"]
    race_bot(ann, frozen, 2, wins=True)
    assert progress(ann)["ladder"]["next"] == 1
    rung, rating = told_of(ann, race_bot(ann, frozen, 1, wins=True))
    assert rung == "You have climbed rung 1 of 5 on the ladder."
    assert told_of(ann, race_bot(ann, frozen, 1, wins=True))[0].startswith(rating[:20])
    ladder = progress(ann)["ladder"]
    assert after_loss < 1100 < ladder["rating"]
    assert (ladder["next"], ladder["rungs"][0]["races"], ladder["rungs"][0]["wins"]) == (2, 3, 2)
    assert not Rating.objects.exists()


@pytest.mark.parametrize("options", [{"seed": SEED}, {"open_boards": True}, {"time_limit_s": 9}])
def test_a_known_deal_or_a_race_of_seconds_climbs_no_rung(frozen, options):
    race_bot(ann := account(), frozen, 1, wins=True, **options)
    assert progress(ann)["ladder"]["rating"] is None


def test_a_win_that_is_held_later_leaves_the_ladder(frozen):
    race_bot(ann := account(), frozen, 1, wins=True)
    assert progress(ann)["ladder"]["next"] == 2
    results.hold(ann.games.get(), account(), "")
    assert (progress(ann)["ladder"]["next"], progress(ann)["ladder"]["rating"]) == (1, None)


def test_a_later_visit_reads_only_the_new_games(frozen):
    ann = account()
    for _ in range(3):
        race_bot(ann, frozen, 1, wins=True)
    frozen.advance(120)
    progress(ann)
    assert Standing.objects.get().read_until == ann.games.last().pk
    with CaptureQueriesContext(connection) as queries:
        progress(ann)
    assert all(query["sql"].startswith(("SELECT", "(SELECT")) for query in queries)


def lose_with_a_puzzle(user, frozen):
    """Play a game that a careless bot throws away late."""
    for number in range(20):
        deal = make_deal("duchess", f"q{number}")[0]
        moves = jobs.bot_moves(deal.opening, "full", 2, number, [])
        if jobs.study_game("duchess", deal.seed, moves, (), [])["puzzle"]:
            race = lobby.create_race(user, deal, seats=1, countdown_s=0)
            begin(race.id, [user], frozen)
            submit(race.id, user, moves)
            return race.id
    raise AssertionError


def test_an_own_mistake_comes_back_until_it_is_got_right(frozen):
    ann, bob = account(), account()
    race_id = lose_with_a_puzzle(ann, frozen)
    assert not study_next(), "nobody has asked"
    assert progress(ann)["games_to_study"] == 1
    assert [study_next(), study_next()] == [True, False]
    assert not Analysis.objects.exists()
    [week] = progress(ann)["weeks"]
    assert sum(band["games"] for band in week["by_difficulty"].values()) == 1

    own = puzzles.next_puzzle(ann)
    assert (own.owner, own.source.race_id) == (ann, race_id)
    assert puzzles.next_puzzle(bob).owner is puzzles.next_puzzle(ann, after=own.id).owner is None
    puzzles.attempt(bob, own, own.line)
    assert puzzles.attempt(ann, own, [own.trap])["status"] == "failed"
    assert puzzles.attempt(ann, own, own.line)["rating_change"] is None  # a retry proves nothing
    assert puzzles.next_puzzle(ann) != own
    frozen.advance(3 * 86400)
    assert puzzles.next_puzzle(ann) == own
    assert puzzles.attempt(ann, own, own.line)["status"] == "solved"
    frozen.advance(30 * 86400)
    assert puzzles.next_puzzle(ann) != own

    erasure.delete_account(ann, "a long enough phrase")
    catch_up_and_study(ann)  # as a request would that had waited for the deletion
    assert not Puzzle.objects.exclude(owner=None).exists()
    assert [model.objects.count() for model in (PlayedGame, Week, Standing)] == [0, 0, 0]


def test_a_sealed_daily_deal_is_not_studied_until_it_opens(frozen):
    stock_pool(seed=SEED)
    race_id = daily.enter(ann := account())[0].id
    begin(race_id, [ann], frozen)
    submit_as_a_person(race_id, ann, [*WIN[:20], "stop"], frozen, 30)
    assert (progress(ann)["weeks"][0]["games"], progress(ann)["games_to_study"]) == (1, 0)
    frozen.advance(2 * 86400)
    daily.reveal_past_deals()
    assert progress(ann)["games_to_study"] == 1


def test_hinted_games_do_not_count(frozen):
    race_id = clear_a_deal(ann := account(), frozen, 200)
    Race.objects.filter(pk=race_id).update(hinted=True)
    assert progress(ann)["weeks"] == []


def test_a_habit_is_named_only_from_enough_games():
    games = [{"base": 12, "other": 90}, {"spaces": 30}, {"base": 11}, *[{}] * 7]
    assert rank_habits(games[:9]) == []
    assert rank_habits(games) == [
        {"habit": "spaces", "games": 1, "points_per_game": 3.0},
        {"habit": "base", "games": 2, "points_per_game": 2.3},
    ]

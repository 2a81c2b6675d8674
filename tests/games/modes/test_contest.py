import json
from datetime import timedelta

import pytest

from games import clock, errors
from games.accounts.blocks import block
from games.accounts.erasure import delete_account
from games.accounts.services import create_guest
from games.analysis import hints
from games.analysis.services import request_analysis
from games.moderation.bans import ban
from games.modes.contest import selectors
from games.modes.contest import services as contests
from games.modes.contest.replays import get_or_create_replay
from games.modes.ghost.services import create_ghost_race
from games.modes.practice.services import create_practice_race
from games.operations.cleanup import clean_up
from games.profiles.selectors import opponents, profile_view
from games.races import lobby
from games.races.locking import advance_race
from games.replays import services as replays
from tests.support.services import begin, submit, view

pytestmark = pytest.mark.usefixtures("services")

DAY_S = 86400


@pytest.fixture
def ann():
    return create_guest("Ann")


@pytest.fixture
def bob():
    return create_guest("Bob")


def contest_of(host, seats=2, play=False, **options):
    options |= {"seats": seats, "countdown_s": 0}
    closes_at = clock.now() + timedelta(days=1)
    return contests.create_contest(host, {}, options, closes_at=closes_at, play=play).id


def play(contest_id, user, frozen, after_s, moves=("r1-f", "stop")):
    race_id = contests.enter(contest_id, user)[0].id
    begin(race_id, [user], frozen)
    frozen.advance(after_s)
    submit(race_id, user, moves)
    return race_id


def shown(contest_id):
    return selectors.contest_view(contests.advance_contest(contest_id), "")


def test_each_is_timed_from_their_own_start_in_one_signed_replay(ann, bob, frozen):
    contest_id = contest_of(ann)
    hers = play(contest_id, ann, frozen, 9)
    frozen.advance(3600)
    his = play(contest_id, bob, frozen, 4)
    assert selectors.get_contest(contest_id).status == "finished"
    entries = shown(contest_id)["entries"]
    assert [(each["race"], each["place"]) for each in entries] == [(hers, 2), (his, 1)]

    data = get_or_create_replay(contest_id)
    assert replays.verify(data)["verified"]
    assert data == get_or_create_replay(contest_id)
    players = json.loads(data)["players"]
    assert [(each["best_ms"], each["place"]) for each in players] == [(9000, 2), (4000, 1)]


def test_nothing_opens_the_deal_while_another_may_play(ann, bob, frozen):
    contest_id = contest_of(ann)
    race_id = play(contest_id, ann, frozen, 1)
    race, game = advance_race(race_id), {"race": race_id, "user": ann.id}
    for leak in (
        lambda: get_or_create_replay(contest_id),
        lambda: replays.get_or_create_replay(race_id),
        lambda: replays.get_or_create_boards(race_id, 0),
        lambda: request_analysis(race),
        lambda: create_ghost_race(bob, game),
        lambda: create_practice_race(bob, game | {"seq": 0}),
    ):
        with pytest.raises(errors.NotFinished):
            leak()
    runs = selectors.runs(selectors.get_contest(contest_id))
    assert race.deal.seed not in json.dumps([shown(contest_id), view(race_id), runs])
    assert runs[0]["progress"] == [(0, 0), (1000, 1)]
    begin(his := contests.enter(contest_id, bob)[0].id, [bob], frozen)
    with pytest.raises(errors.Forbidden):
        hints.take_hint(his, bob.id)


def test_its_deal_is_lent_to_no_other_race_even_before_the_first_entry(ann):
    with pytest.raises(errors.DealUsed):
        lobby.create_race(ann, selectors.get_contest(contest_of(ann)).deal)


def test_each_has_one_try_and_the_hosts_seat_can_be_kept(ann, bob, frozen):
    contest_id = contest_of(ann, play=True)
    race_id = play(contest_id, bob, frozen, 1)
    assert contests.enter(contest_id, bob)[0].id == race_id
    with pytest.raises(errors.RaceFull):
        contests.enter(contest_id, create_guest())
    hers, _ = contests.enter(contest_id, ann)
    with pytest.raises(errors.Forbidden):
        lobby.leave(hers.id, ann)


def test_a_game_begun_before_it_closes_is_played_out(ann, bob, frozen):
    contest_id = contest_of(ann, seats=5)
    never_begun, _ = contests.enter(contest_id, bob)
    frozen.advance(DAY_S - 1)
    race_id = play(contest_id, ann, frozen, 600, ["r1-f"])
    with pytest.raises(errors.ContestOver):
        contests.enter(contest_id, create_guest())
    with pytest.raises(errors.Cancelled):
        lobby.set_ready(never_begun.id, bob)
    assert (shown(contest_id)["status"], shown(contest_id)["deal"]["seed"]) == ("open", None)
    frozen.advance(300)
    result = shown(contest_id)
    assert (result["status"], [each["race"] for each in result["entries"]]) == (
        "finished",
        [race_id],
    )
    assert replays.verify(get_or_create_replay(contest_id))["verified"]


def test_one_that_nobody_played_finishes_and_is_cleaned_up(ann, frozen):
    contest_id = contest_of(ann)
    frozen.advance(DAY_S)
    assert [each.id for each in selectors.closed_and_played_out()] == [contest_id]
    with pytest.raises(errors.NoPlayers):
        get_or_create_replay(contest_id)
    frozen.advance(31 * DAY_S)
    assert {"contests": 1, "deals": 1, "guests": 1}.items() <= clean_up().items()


def test_it_counts_in_the_record_between_its_players_for_those_who_were_in_it(ann, bob, frozen):
    contest_id = contest_of(ann)
    play(contest_id, ann, frozen, 1)
    assert opponents(ann, ann).rows == []
    play(contest_id, bob, frozen, 2)
    for user, viewer, record in [(ann, ann, (1, 0)), (ann, bob, (1, 0)), (bob, bob, (0, 1))]:
        [row] = opponents(user, viewer).rows
        assert (row["wins"], row["losses"], row["ties"]) == (*record, 0)
    assert (opponents(ann, None).rows, profile_view(ann, create_guest())["races"]) == ([], 0)


@pytest.mark.parametrize("remove", [lambda host, user: ban(user), block])
def test_an_entrant_who_is_put_out_before_beginning_frees_the_seat(ann, bob, frozen, remove):
    contest_id = contest_of(ann, seats=1)
    contests.enter(contest_id, bob)
    remove(ann, bob)
    play(contest_id, ann, frozen, 1)
    assert shown(contest_id)["status"] == "finished"


def test_a_deleted_players_name_leaves_the_replay(ann, bob, frozen):
    contest_id = contest_of(ann)
    for user in (ann, bob):
        play(contest_id, user, frozen, 1)
    assert b'"Bob"' in get_or_create_replay(contest_id)
    delete_account(bob)
    data = get_or_create_replay(contest_id)
    assert (b'"Bob"' in data, replays.verify(data)["verified"]) == (False, True)

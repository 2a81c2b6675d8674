import csv
import io

import pytest

from games.accounts import erasure
from games.accounts import services as accounts
from games.bots import services as bots
from games.errors import Forbidden, NoPlayers, NotAPlayer, NotStarted, RaceFull, SeriesOver
from games.models import Race
from games.moderation import bans
from games.modes.series import entries
from games.modes.series import services as series
from games.modes.series.models import Entrant, Series
from games.modes.series.spreadsheets import as_text, standings_csv
from games.profiles.selectors import opponents, profile_view
from games.races import lobby
from games.replays import services as replays
from tests.support.night import Night
from tests.support.services import begin, finish_in_order, stock_pool, submit, view

pytestmark = pytest.mark.usefixtures("services")


def test_each_round_has_a_new_sealed_deal_and_scores_by_place(frozen):
    night = Night(frozen, rounds=2)
    ann, bob, cat = night.users
    night.play(ann, bob, cat)
    series.advance_all()  # with nobody looking
    assert Race.objects.count() == 2
    assert night.seated() == ["Ann", "Bob", "Cat"]
    night.play(bob, ann, cat)
    assert night.table() == [(1, "Ann", 3), (1, "Bob", 3), (3, "Cat", 0)]
    assert night.view()["status"] == "finished"
    assert len({race.deal_id for race in Race.objects.filter(sealed=True)}) == 2
    with pytest.raises(SeriesOver):
        entries.join(night.id, accounts.create_guest())


@pytest.mark.parametrize(("winners", "rounds"), [("AA", 2), ("ABB", 3)])
def test_a_best_of_three_ends_when_it_is_decided(frozen, winners, rounds):
    night = Night(frozen, "A B", end_early=True)
    for winner in winners:
        night.play(*sorted(night.users, key=lambda user: user.name != winner))
    assert (night.view()["status"], len(night.view()["races"])) == ("finished", rounds)


def test_the_absent_miss_a_round_and_are_seated_in_the_next(frozen):
    night = Night(frozen)
    ann, _, cat = night.users
    first = night.play(cat, ann)
    assert len(view(first)["players"]) == 2
    assert night.table() == [(1, "Cat", 2), (2, "Ann", 1), (3, "Bob", 0)]
    assert night.seated() == ["Ann", "Bob", "Cat"]


def test_a_latecomer_asks_and_the_host_admits(frozen):
    night, dan, eve = Night(frozen, "Ann Bob"), *map(accounts.create_guest, ["Dan", "Eve"])
    first = night.race_id
    begin(first, night.users, frozen)
    entries.join(night.id, dan)
    assert [user["name"] for user in night.view()["asking"]] == ["Dan"]
    with pytest.raises(Forbidden):
        entries.admit(night.id, dan, dan.id)
    with pytest.raises(NotAPlayer):
        entries.admit(night.id, night.host, eve.id)  # nobody is entered unasked
    entries.admit(night.id, night.host, dan.id)
    finish_in_order(first, night.users, frozen)
    entries.join(night.id, eve)
    entries.admit(night.id, night.host, eve.id)
    assert night.seated() == ["Ann", "Bob", "Dan", "Eve"]


@pytest.mark.parametrize("by", [entries.leave, lobby.leave])
def test_a_leaver_keeps_their_points_and_a_removed_player_does_not(frozen, by):
    night = Night(frozen)
    ann, bob, cat = night.users
    replay = replays.get_or_create_replay(first := night.play(ann, bob, cat))
    where = night.id if by is entries.leave else night.race_id
    by(where, night.host, ann.id)
    by(where, bob)
    assert (night.table(), night.seated()) == ([(1, "Bob", 1), (2, "Cat", 0)], ["Cat"])
    assert replays.get_or_create_replay(first) == replay
    for way_back in (lambda: entries.join(night.id, ann), lambda: lobby.join(night.race_id, ann)):
        with pytest.raises(Forbidden, match="removed"):
            way_back()
    entries.admit(night.id, night.host, ann.id)
    entries.join(night.id, bob)
    assert night.table()[0] == (1, "Ann", 2)


def test_a_void_round_scores_nothing_and_is_played_again(frozen):
    night = Night(frozen, "Ann Bob", rounds=1)
    ann, bob = night.users
    with pytest.raises(NotStarted):
        series.void_round(night.id, night.host, night.race_id)
    first = night.play(ann, bob)
    before = (view(first), replays.get_or_create_replay(first))
    assert night.view()["status"] == "finished"
    with pytest.raises(Forbidden):
        series.void_round(night.id, bob, first)
    for _ in range(2):
        series.void_round(night.id, night.host, first)
    night.play(bob, ann)
    assert night.table() == [(1, "Bob", 1), (2, "Ann", 0)]
    assert [(each["number"], each["void"]) for each in night.view()["schedule"]] == [
        (1, True),
        (1, False),
    ]
    told = {name: view(first)[name] for name in ("void", "caveats", "version")}
    assert (view(first), replays.get_or_create_replay(first)) == (before[0] | told, before[1])
    assert (told["void"], told["version"]) == (True, before[0]["version"] + 1)


@pytest.mark.parametrize("how", ["the host ends it", "the host is deleted", "nobody comes back"])
def test_a_series_that_ends_early_keeps_its_standings(frozen, how):
    night = Night(frozen, "Ann Bob")
    night.play(*night.users)
    second = night.race_id
    {
        "the host ends it": lambda: series.stop(night.id, night.host),
        "the host is deleted": lambda: erasure.delete_account(night.host),
        "nobody comes back": lambda: frozen.advance(86400),
    }[how]()
    assert (night.view()["status"], view(second)["status"]) == ("stopped", "cancelled")
    assert (night.table(), len(night.view()["races"])) == ([(1, "Ann", 1), (2, "Bob", 0)], 1)
    with pytest.raises(SeriesOver):
        series.void_round(night.id, night.host, night.race_id)


def test_voiding_an_earlier_round_renumbers_no_other(frozen):
    night = Night(frozen, "Ann Bob")
    first, _ = night.play(*night.users), night.play(*night.users)
    assert len(night.view()["races"]) == 3
    series.void_round(night.id, night.host, first)
    night.play(*night.users)
    assert [each["number"] for each in night.view()["schedule"]] == [1, 2, 3, 1]


def test_those_who_never_played_leave_no_trace_and_may_ask_again(frozen):
    night, late = Night(frozen, "Ann Bob"), accounts.create_guest()
    for _ in range(2):
        entries.join(night.id, late)
        entries.leave(night.id, night.host, late.id)
    entries.leave(night.id, night.users[0])
    assert (Entrant.objects.count(), night.view()["removed"]) == (1, [])


def test_a_player_whose_ban_is_lifted_can_take_their_seat_again(frozen):
    night = Night(frozen, "Ann Bob")
    begin(first := night.race_id, night.users, frozen)
    bans.ban(bob := night.users[1])
    frozen.advance(900)
    assert (view(first)["status"], night.seated()) == ("finished", ["Ann"])
    bans.lift_ban(bob)
    entries.join(night.id, bob)
    assert night.seated() == ["Ann", "Bob"]


def test_the_next_round_waits_for_an_empty_pool(frozen):
    stock_pool()
    night = Night(frozen, "Ann Bob", deal={"winnable": True})
    night.play(*night.users)
    assert (night.view()["status"], len(night.view()["races"])) == ("running", 1)
    stock_pool()
    assert view(night.race_id)["deal"].items() >= {"winnable": True, "sealed": True}.items()


def test_a_house_bot_plays_every_round(frozen):
    night = Night(frozen, "Ann", seats=2)
    bots.seat_bot(first := night.race_id, night.host, 1)
    begin(first, night.users, frozen)
    submit(first, night.users[0], ["stop"])
    frozen.advance(120)
    begin(night.race_id, night.users, frozen)
    assert (night.seated(), view(night.race_id)["status"]) == (["Ann", "Page (level 1)"], "running")


def test_64_players_and_20_rounds_are_read_in_a_fixed_number_of_queries(
    frozen, django_assert_num_queries
):
    night = Night(frozen, " ".join(f"P{n}" for n in range(64)), rounds=Series.MAX_ROUNDS)
    entries.join(night.id, extra := accounts.create_guest())
    with pytest.raises(RaceFull):
        entries.admit(night.id, night.host, extra.id)
    for _ in range(Series.MAX_ROUNDS):
        lobby.start(race_id := night.race_id, night.host)
        submit(race_id, night.users[5], ["r1-f"])
        frozen.advance(900)
    assert night.table()[:2] == [(1, "P5", 20 * 63), (2, "P0", 0)]
    with django_assert_num_queries(7):
        assert night.view()["status"] == "finished"


def test_the_csv_holds_every_name_as_text(frozen):
    night = Night(frozen, '=1+1 Zoë,"Z" 山田;=2', rounds=1)
    night.play(*night.users)
    data = standings_csv(night.view())
    assert data.startswith(b'\xef\xbb\xbf"Name"')
    assert data.count(b"\r\n") == 4
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["Name", "Place", "Points", "Cards", "Round 1", "Kind"],
        ["'=1+1", "1", "2", "1", "2", "guest"],
        ['Zoë,"Z"', "2", "1", "1", "1", "guest"],
        ["山田;=2", "3", "0", "1", "0", "guest"],
    ]


@pytest.mark.parametrize(
    "name",
    [
        *("=A1", "+1", "-x", "@SUM(1)", "＝A1", "\u200b=A1", "\u200b =A1", "'quoted"),
        *("007", "1e5", "1/2", "3 March", "SEPT2", "12:30 pm", "50%", "$5", "TRUE", "#N/A"),
        "2026-01-01T10:00",
    ],
)
def test_a_name_that_a_spreadsheet_would_run_or_convert_is_marked(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "May", "a=b", "O'Neil", "Player 1", "P1", "E2", "Mark 2"])
def test_other_names_are_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize("end_early", [True, False])
def test_between_two_players_a_round_waits_for_both(frozen, end_early):
    night = Night(frozen, "Ann Bob", end_early=end_early)
    night.play(*night.users)
    lobby.set_ready(second := night.race_id, night.users[0])
    for ready_only in (True, False) if end_early else (True,):
        with pytest.raises(NoPlayers, match="both"):
            lobby.start(second, night.host, ready_only=ready_only)
    assert (view(second)["status"], night.seated()) == ("waiting", ["Ann", "Bob"])


def test_a_host_who_starts_alone_scores_nothing_for_the_absent(frozen):
    night = Night(frozen, seats=4)
    lobby.join(first := night.race_id, night.host)
    lobby.start(first, night.host, ready_only=True)
    submit(first, night.host, ["stop"])
    assert {points for _, _, points in night.table()} == {0}


def test_a_removal_that_is_undone_in_the_countdown_ends_no_game(frozen):
    night = Night(frozen, "Ann Bob")
    Race.objects.update(countdown_s=3)
    lobby.start(first := night.race_id, night.host)
    for act in (entries.leave, entries.admit):
        act(night.id, night.host, night.users[1].id)
    frozen.advance(3)
    assert [player["status"] for player in view(first)["players"]] == ["playing", "playing"]


def test_a_void_round_counts_on_no_profile(frozen):
    night = Night(frozen, "Ann Bob")
    ann, first = night.users[0], night.play(*night.users)
    assert (profile_view(ann, ann)["races"], len(opponents(ann, ann).rows)) == (1, 1)
    series.void_round(night.id, night.host, first)
    assert (profile_view(ann, ann)["races"], opponents(ann, ann).rows) == (0, [])

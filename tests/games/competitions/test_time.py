"""What seasons and tournaments do as time passes, on a clock that the tests move."""

from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import clock
from games.accounts.services import create_guest
from games.competitions.clubs import members
from games.competitions.clubs.codes import check_code, make_member
from games.competitions.clubs.models import Club
from games.competitions.clubs.selectors import club_summary
from games.competitions.clubs.services import change_club, create_club
from games.competitions.seasons import nights
from games.competitions.seasons.selectors import season_view
from games.competitions.seasons.services import change_night, create_season, open_night_now
from games.competitions.tournaments import entries, running, schedules
from games.competitions.tournaments.models import Tournament
from games.competitions.tournaments.selectors import (
    get_tournament,
    tournament_view,
    upcoming_tournaments,
)
from games.competitions.tournaments.services import (
    change_tournament,
    create_tournament,
    start_tournament,
    stop_tournament,
)
from games.errors import Invalid, Unauthenticated
from games.models import Block, Race, Rating
from games.moderation.bans import ban, lift_ban
from games.moderation.wordsweep import apply_word_list
from games.modes.series import entries as series_entries
from games.modes.series.services import advance_all as advance_series
from games.operations.cleanup import clean_up
from games.races import lobby
from games.races.events import ending_outage
from games.races.outages import Outage
from games.races.timer import advance_due_races
from tests.support.services import account, begin, finish_in_order, told

pytestmark = pytest.mark.usefixtures("services")
OPTIONS = {"deal_options": {}, "race_options": {"countdown_s": 0, "time_limit_s": 900}}
NIGHT_OPTIONS = OPTIONS | {"race_options": OPTIONS["race_options"] | {"seats": 64}}
HOUR, DAY = 3600, 86400


@pytest.fixture
def olga(services, frozen):
    frozen.ms = clock.to_ms(datetime(2027, 3, 1, 12, tzinfo=UTC))
    return create_guest("Olga")


def plan(olga, zone="Europe/London", first_at="2027-03-02T19:00", **options):
    club = create_club(olga, "Tuesdays", zone)
    options = {"nights": 3, "rounds": 1, "break_s": 120} | NIGHT_OPTIONS | options
    return create_season(club.id, olga, first_at=datetime.fromisoformat(first_at), **options)


def member(season, name):
    members.join(season.club_id, user := create_guest(name), season.club.invite)
    return user


def wait(frozen, seconds):
    frozen.advance(seconds)
    for job in (advance_due_races, advance_series, nights.advance_all, running.advance_all):
        job()


def statuses(season):
    return [night.status for night in season.nights.all()]


def times(season):
    return [night["scheduled_at"][5:16] for night in season_view(season, "")["nights"]]


def end_outage(frozen, seconds):
    frozen.advance(seconds)
    ending_outage.send(sender=None, outage=Outage(seconds * 1000, frozen.ms, frozen.ms))


def test_nights_keep_their_hour_across_clock_changes(olga):
    london = plan(olga, first_at="2027-03-16T19:00")
    assert times(london) == ["03-16T19:00", "03-23T19:00", "03-30T18:00"]
    sydney = plan(olga, "Australia/Sydney", "2027-03-23T19:00", every_weeks=2, nights=2)
    assert times(sydney) == ["03-23T08:00", "04-06T09:00"]
    skipped = plan(olga, first_at="2027-03-21T01:30")
    assert times(skipped) == ["03-21T01:30", "03-28T01:30", "04-04T00:30"]
    with pytest.raises(Invalid, match="clocks go forward that day in Europe/London"):
        plan(olga, first_at="2027-03-28T01:30")


def test_a_night_that_nobody_attends_ends_nothing(olga, frozen):
    season = plan(olga)
    ann = member(season, "Ann")
    wait(frozen, 30 * HOUR + 44 * 60)
    assert statuses(season) == ["scheduled"] * 3
    wait(frozen, 60)
    assert (statuses(season)[0], told(ann)) == ("open", ["Night 1 of your club’s season is open."])
    wait(frozen, 15 * 60)
    assert (statuses(season), told(ann)) == (["unattended", "scheduled", "scheduled"], [])
    open_night_now(season.id, olga, 1)
    assert (statuses(season)[0], times(season)[0]) == ("open", "03-02T19:05")
    wait(frozen, 7 * DAY - 60)
    assert statuses(season) == ["unattended", "open", "scheduled"]


def test_a_night_that_the_site_slept_through_starts_late_or_not_at_all(olga, frozen):
    season = plan(olga)
    wait(frozen, 31 * HOUR + 20 * 60)
    assert (statuses(season)[0], times(season)[0]) == ("open", "03-02T19:25")
    wait(frozen, 8 * DAY)
    assert statuses(season) == ["unattended", "unattended", "scheduled"]


def test_the_break_ends_without_those_who_have_gone_and_a_ban_leaves_the_table(olga, frozen):
    season = plan(olga, rounds=3)
    ann, bob = member(season, "Ann"), member(season, "Bob")
    ban(olga)
    wait(frozen, 30 * HOUR + 50 * 60)
    series = season.nights.first().series
    for user in (ann, bob):
        series_entries.join(series.id, user)
        lobby.set_ready(series.races.get().id, user)
    wait(frozen, 600)
    finish_in_order(series.races.get().id, [bob, ann], frozen)
    wait(frozen, 0)
    second = series.races.get(status="waiting")
    lobby.set_ready(second.id, ann)
    wait(frozen, 119)
    assert Race.objects.get(pk=second.id).status == "waiting"
    wait(frozen, 1)
    finish_in_order(second.id, [ann], frozen)
    wait(frozen, 0)
    wait(frozen, 120)  # Nobody is ready for the third round, which is put off twice.
    for _ in range(2):
        again = series.races.get(status="waiting")
        assert (again.series_round.number, statuses(season)[0]) == (3, "open")
        wait(frozen, 600)
    assert statuses(season)[0] == "finished"

    def names():
        return [row["user"]["name"] for row in season_view(season, "")["standings"]]

    ban(bob)
    assert names() == ["Ann"]
    lift_ban(bob)
    assert names() == ["Bob", "Ann"]


def test_a_round_that_lost_its_time_to_an_outage_gets_another(olga, frozen):
    season = plan(olga)
    wait(frozen, 30 * HOUR + 50 * 60)
    season.nights.first().series.races.update(postponed=True)
    wait(frozen, 600)
    assert season.nights.first().series.races.get().scheduled_at == clock.now() + timedelta(
        minutes=5
    )


def test_nobody_stays_ready_for_a_night_that_is_moved_to_another_day(olga, frozen):
    season = plan(olga)
    ann = member(season, "Ann")
    wait(frozen, 30 * HOUR + 50 * 60)
    race = season.nights.first().series.races.get()
    lobby.join(race.id, ann)
    lobby.set_ready(race.id, ann)
    for at, is_ready in [("2027-03-02T19:20", True), ("2027-03-05T19:00", False)]:
        change_night(season.id, olga, 1, at=datetime.fromisoformat(at))
        assert race.games.get().ready == is_ready


def test_a_final_cannot_be_moved_before_the_last_night(olga):
    season = plan(olga, final_size=2)
    with pytest.raises(Invalid, match="Move the nights first"):
        change_tournament(season.final_id, olga, scheduled_at=clock.now() + timedelta(days=10))
    change_tournament(season.final_id, olga, scheduled_at=clock.now() + timedelta(days=16))


def test_a_club_whose_only_organiser_is_banned_gets_another(olga, frozen):
    season = plan(olga)
    ann, _ = member(season, "Ann"), member(season, "Bob")
    _, code = make_member(season.club_id, olga, "Edith", "seed")
    ban(olga)
    assert "You are now an organiser of “Tuesdays”." in told(ann)
    with pytest.raises(Unauthenticated):
        check_code(code)
    wait(frozen, 30 * HOUR + 50 * 60)
    assert season.nights.first().series.host == ann


def test_a_private_clubs_tournament_is_news_only_to_those_still_in_it(olga):
    season = plan(olga)
    ann, bob = member(season, "Ann"), member(season, "Bob")
    members.set_role(season.club_id, olga, ann.id, "organiser")
    arena = tournament(ann, [bob], format="arena", minutes=5, club_id=season.club_id, name="Secret")
    start_tournament(arena, ann)
    for user in (ann, bob):
        members.leave(season.club_id, user)
    assert upcoming_tournaments(bob) == []
    stop_tournament(arena, olga)
    assert not any("Secret" in each for each in [*told(ann), *told(bob)])


def test_a_large_arenas_first_races_open_a_few_at_a_time(olga, frozen):
    players = [create_guest(f"Player {number}") for number in range(54)]
    start_tournament(tournament(olga, players, format="arena", minutes=30), olga)
    for seconds, opened in [(0, 20), (1, 25), (1, 27)]:
        frozen.advance(seconds)
        while running.advance_all():
            pass
        assert Race.objects.count() == opened


def test_two_whom_the_only_other_player_has_blocked_meet_again(olga, frozen):
    ann, bob, cat = players = [create_guest(name) for name in ("Ann", "Bob", "Cat")]
    Block.objects.bulk_create(Block(blocker=cat, blocked=each) for each in (ann, bob))
    start_tournament(tournament(olga, players, format="arena", minutes=30), olga)
    wait(frozen, 0)
    begin((first := Race.objects.get()).id, [ann, bob], frozen)
    finish_in_order(first.id, [ann, bob], frozen)
    wait(frozen, 0)
    assert {game.user for game in Race.objects.get(status="waiting").games.all()} == {ann, bob}


def tournament(host, players, **options):
    made = create_tournament(host, **{"format": "knockout"} | OPTIONS | options)
    for player in players:
        entries.join(made.id, player)
    return made.id


def test_a_knockout_is_seeded_by_rating(olga):
    players = [account() for _ in range(4)]
    for player, shown in zip(players[1:], (1400, 1900, 1700), strict=True):
        Rating.objects.create(user=player, mu=25, sigma=1, races=20, shown=shown)
    start_tournament(cup := tournament(olga, players), olga)
    pairs = [each["players"] for each in tournament_view(get_tournament(cup), "")["matches"]]
    assert pairs == [[players[2].id, players[1].id], [players[3].id, players[0].id]]


def test_an_arena_counts_its_last_race_and_gets_back_what_an_outage_took(olga, frozen):
    players = [create_guest(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    start_tournament(
        arena := tournament(olga, players, format="arena", minutes=1, ready_s=600), olga
    )
    wait(frozen, 0)
    playing, waiting = Race.objects.order_by("leg__match")
    begin(playing.id, players[:2], frozen)
    end_outage(frozen, 100)
    wait(frozen, 59)
    assert not get_tournament(arena).is_closing
    wait(frozen, 1)
    assert (get_tournament(arena).status, Race.objects.get(pk=waiting.id).status) == (
        "running",
        "cancelled",
    )
    finish_in_order(playing.id, players[:2], frozen)
    wait(frozen, 0)
    view = tournament_view(get_tournament(arena), "")
    assert (view["status"], view["standings"][0]["points"], Race.objects.count()) == (
        "finished",
        2,
        2,
    )


@pytest.mark.parametrize(
    ("down_s", "says"), [(600, "has a new time"), (2 * HOUR, "waits for its host")]
)
def test_a_start_that_the_site_missed_forfeits_nobody(olga, frozen, down_s, says):
    players = [create_guest(), create_guest()]
    cup = tournament(olga, players, scheduled_at=clock.now() + timedelta(seconds=60))
    end_outage(frozen, down_s)
    wait(frozen, 1)
    assert (get_tournament(cup).status, says in told(players[0])[0]) == ("waiting", True)


def test_a_banned_player_who_was_ahead_does_not_go_on(olga, frozen):
    ann, bob = create_guest("Ann"), create_guest("Bob")
    start_tournament(cup := tournament(olga, [ann, bob]), olga)
    wait(frozen, 0)
    begin(Race.objects.get().id, [ann, bob], frozen)
    finish_in_order(Race.objects.get().id, [ann], frozen)
    ban(ann)
    finish_in_order(Race.objects.get().id, [bob], frozen)
    wait(frozen, 0)
    view = tournament_view(get_tournament(cup), "")
    assert (view["matches"][0]["winner"], len(view["standings"])) == (bob.id, 1)


def repeat_arena(*arguments):
    return call_command("repeat_arena", *arguments, stdout=StringIO())


def test_an_operators_arena_repeats_until_it_is_stopped(olga, frozen):
    said = repeat_arena("Evening", "--at", "19:00", "--zone", "europe/london", "--days", "Tue, sun")
    assert said.startswith("The next is on Tuesday 02 March at 19:00 in Europe/London")
    assert repeat_arena() == "Evening: 19:00 Europe/London, tue,sun, 60 minutes"
    for seconds in (31 * HOUR, HOUR, 0):
        wait(frozen, seconds)
        schedules.plan_arenas()
    over, following = Tournament.objects.order_by("scheduled_at")
    assert (over.status, following.public, following.scheduled_at.day) == ("finished", True, 7)
    repeat_arena("Evening", "--stop")
    schedules.plan_arenas()
    assert not Tournament.objects.filter(finished_at=None).exists()


@pytest.mark.parametrize(
    "flags", ["--at 7pm", "--at 19:00 --days t", "--at 19:00 --zone Mars", "--stop"]
)
def test_the_command_names_what_is_wrong(flags):
    with pytest.raises(CommandError, match=r"24-hour|not a day|not a time zone|No repeating"):
        repeat_arena("Evening", *flags.split())


def test_the_word_list_takes_names_and_announcements(olga):
    season = plan(olga, name="Beastly spring")
    change_club(season.club_id, olga, name="Beastly club", announcement="Be beastly on Tuesday.")
    cup = tournament(olga, [], name="Beastly cup")
    apply_word_list("beastly")
    club = club_summary(Club.objects.get(), "")
    season.refresh_from_db()
    assert {club["name"], club["announcement"], season.name, get_tournament(cup).name} == {""}


def test_the_cleanup_keeps_members_and_results_and_takes_what_was_never_used(olga, frozen):
    season = plan(olga, nights=1)
    ann, bob = member(season, "Ann"), create_guest("Bob")
    unused, walked_over = tournament(olga, []), tournament(olga, [ann, bob])
    start_tournament(walked_over, olga)
    members.leave(create_club(bob, "Empty", "UTC").id, bob)
    for seconds in (0, 30 * HOUR + 50 * 60, HOUR, 31 * DAY, 8 * DAY):
        wait(frozen, seconds)
    removed = clean_up()
    assert (removed["clubs"], removed["tournaments"], removed["guests"]) == (1, 1, 0)
    assert not Tournament.objects.filter(pk=unused).exists()
    assert tournament_view(get_tournament(walked_over), "")["matches"][0]["winner"] == ann.id
    assert season_view(season, "")["nights"][0] == {
        "number": 1,
        "scheduled_at": "2027-03-02T19:00:00.000Z",
        "status": "unattended",
        "series": None,
    }

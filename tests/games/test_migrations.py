from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games import clock
from games.accounts.services import create_guest, register
from games.engine.seeds import commitment
from games.models import Race, RaceClock, User
from games.modes.daily import services as daily
from games.modes.daily.selectors import table
from games.modes.ghost.services import create_ghost_race
from games.modes.practice.services import create_practice_race
from games.modes.rematch import services as rematch
from games.races import lobby
from tests.support.lines import WIN
from tests.support.night import Night
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    paired,
    play_daily,
    started_race,
    stock_pool,
    submit,
    verified_replay,
    view,
)


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_a_lobby_from_the_first_schema_is_played_out_on_the_latest(services, frozen):
    old = MigrationExecutor(connection).migrate([("games", "0001_initial")]).apps
    try:
        host = old.get_model("games.User").objects.create(name="Ann")
        deal = old.get_model("games.Deal").objects.create(
            variant="duchess",
            seed="winter",
            commitment=commitment("duchess", "winter"),
            sealed=True,
        )
        race = old.get_model("games.Race").objects.create(
            host=host, deal=deal, sealed=True, deadline_ms=900_000, due=clock.now_ms() + 60_000
        )
        race.games.create(user=host)
    finally:
        call_command("migrate", verbosity=0)

    assert RaceClock.objects.get().race_ms == clock.to_ms(race.created_at)
    RaceClock.objects.all().delete()  # the frozen clock stands in for a heartbeat
    users = [User.objects.get(), create_guest()]
    lobby.join(race.id, users[1])
    begin(race.id, users, frozen)
    finish_in_order(race.id, users, frozen)
    assert verified_replay(race.id)["players"][0]["user"]["name"] == "Ann"
    assert rematch.offer_or_accept(race.id, users[0]).rematch_details.earlier_wins[host.id] == 1


def test_a_waiting_rematch_still_keeps_its_seats_after_an_upgrade(services, frozen):
    race_id, ann, bob = started_race()
    finish_in_order(race_id, [ann, bob], frozen)
    offer = rematch.offer_or_accept(race_id, ann).id
    try:
        call_command("migrate", "games", "0002", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert view(offer)["held_for"] == [bob.id]


def test_each_race_is_given_its_kind(services, frozen):
    source, ann, bob = started_race()
    finish_in_order(source, [ann, bob], frozen)
    rematch.offer_or_accept(source, ann)
    create_ghost_race(ann, {"race": source, "user": bob.id})
    create_practice_race(ann, {"race": source, "user": bob.id, "seq": 0})
    paired(ann, bob, frozen)
    stock_pool()
    daily.enter(ann)
    Night(frozen)
    kinds = dict(Race.objects.values_list("pk", "kind"))
    assert " ".join(sorted(kinds.values())) == "daily ghost practice quick rematch series standard"
    try:
        call_command("migrate", "games", "0003", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert dict(Race.objects.values_list("pk", "kind")) == kinds


def test_games_from_before_the_counts_are_given_them(services, frozen):
    race_id, ann, bob = started_race()
    submit(race_id, ann, ["r3-f", "r1-t2", "undo", "stop"])
    submit(race_id, bob, WIN[: WIN.index("redeal") + 1])
    before = view(race_id)["players"]
    try:
        call_command("migrate", "games", "0004", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert view(race_id)["players"] == before
    assert [(each["reserve_left"], each["pass"]) for each in before] == [(11, 1), (0, 2)]


def test_earlier_daily_results_are_on_the_table_after_an_upgrade(services, frozen):
    stock_pool()
    ann, guest = account(), create_guest()
    for player in (ann, guest):
        play_daily(player, frozen)
    daily.enter(account())
    before = table(clock.today()).rows
    try:
        call_command("migrate", "games", "0007", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert table(clock.today()).rows == before
    assert [row["user"]["id"] for row in before] == [ann.id]
    register("Gus", "a long enough phrase", caller=guest)
    assert {row["user"]["id"] for row in table(clock.today()).rows} == {ann.id, guest.id}

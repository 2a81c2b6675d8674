from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games import clock
from games.accounts.services import create_guest
from games.engine.seeds import commitment
from games.models import User
from games.modes import rematch
from games.races import lobby
from tests.support.services import begin, finish_in_order, started_race, verified_replay, view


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

    users = [User.objects.get(), create_guest()]
    lobby.join(race.id, users[1])
    begin(race.id, users, frozen)
    finish_in_order(race.id, users, frozen)
    assert verified_replay(race.id)["players"][0]["user"]["name"] == "Ann"
    assert rematch.offer_or_accept(race.id, users[0]).earlier_wins[host.id] == 1


def test_a_waiting_rematch_still_keeps_its_seats_after_an_upgrade(services, frozen):
    race_id, ann, bob = started_race()
    finish_in_order(race_id, [ann, bob], frozen)
    offer = rematch.offer_or_accept(race_id, ann).id
    try:
        call_command("migrate", "games", "0002", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert view(offer)["held_for"] == [bob.id]

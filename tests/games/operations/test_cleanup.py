import pytest
from django.core.management import call_command

from games.accounts import services as accounts
from games.accounts import tokens
from games.models import Deal, Race, User
from games.races import timer
from tests.support.services import started_race, submit, verified_replay, waiting_race

DAY = 86400


@pytest.mark.usefixtures("services")
def test_only_what_was_never_played_is_removed(frozen):
    played, player = started_race(1)
    submit(played, player, ["stop"])
    waiting_race(seed=None)
    tokens.create_sign_in_token(accounts.create_guest())
    account = accounts.register("Ann", "a long enough phrase")

    frozen.advance(6 * DAY)
    timer.advance_due_races()
    assert (
        call_command("cleanup")
        == "Removed lobbies: 0, clubs: 0, tournaments: 0, challenges: 0, contests: 0, series: 0, "
        "invitations: 0, notices: 0, apps' tokens: 0, "
        "guests: 0, deals: 0, receipts: 0, sessions: 0"
    )
    frozen.advance(25 * DAY)
    newcomer = accounts.create_guest()
    assert (
        call_command("cleanup")
        == "Removed lobbies: 1, clubs: 0, tournaments: 0, challenges: 0, contests: 0, series: 0, "
        "invitations: 0, notices: 0, apps' tokens: 0, "
        "guests: 3, deals: 1, receipts: 0, sessions: 0"
    )
    assert set(User.objects.all()) == {player, account, newcomer}
    assert (Race.objects.count(), Deal.objects.count()) == (1, 1)
    verified_replay(played)

import pytest
from django.core.management import call_command

from games.moderation import recounts
from games.modes.quick import queue
from tests.support.lines import SEED, WIN
from tests.support.services import account, begin, stock_pool, submit


@pytest.fixture
def moderator(services, client):
    """`client` is signed in as them."""
    user = account("Morag")
    assert "can moderate" in call_command("moderator", "morag")
    client.force_login(user)
    return user


@pytest.fixture
def decide(client, moderator):
    def post(user, action, race_id="", **fields):
        page = f"/admin/games/user/{user.id}/case/?race={race_id}"
        open_reports = list(user.reports.values_list("pk", flat=True))
        answer = client.post(page, {"action": action, "report": open_reports, **fields})
        assert answer.status_code == 302, answer.context["form"].errors
        recounts.run_pending()
        user.refresh_from_db()

    return post


@pytest.fixture
def won_match(frozen):
    """A quick match that the first player clears at this pace. The deal can serve only once."""

    def play(winner, loser, seconds_a_move):
        stock_pool(seed=SEED)
        queue.wait(winner)
        begin(race_id := queue.wait(loser), [winner, loser], frozen)
        submit(race_id, loser, ["r1-f", "stop"])
        for seq, move in enumerate(WIN, 1):
            frozen.advance(seconds_a_move)
            submit(race_id, winner, [move], first=seq)
        return race_id

    return play

"""The signed replay that combines a finished contest's games."""

from django.utils.translation import gettext

from games.errors import NoPlayers, NotFinished
from games.infra.once import one_at_a_time
from games.replays.selectors import names_are_current
from games.replays.services import sign

from .models import Contest, ContestReplay
from .selectors import played_games, unsigned_contest_replay
from .services import advance_contest, lock_contest


def get_or_create_replay(contest_id: str) -> bytes:
    """Return a finished contest's replay, signing and storing it on the first request."""
    contest = advance_contest(contest_id)
    if contest.status != Contest.Status.FINISHED:
        raise NotFinished(gettext("The contest has not finished yet."))
    with one_at_a_time(f"replay/{contest.id}"):
        while not (replay := ContestReplay.objects.filter(contest=contest).first()):
            _sign_and_store(contest)
    return bytes(replay.body)


def _sign_and_store(contest: Contest) -> None:
    if not (games := played_games(contest)):
        raise NoPlayers(gettext("Nobody played in this contest, so it has no replay."))
    unsigned = unsigned_contest_replay(contest, games)
    body = sign(unsigned)
    with lock_contest(contest.id):
        if names_are_current(unsigned, played_games(contest)):
            ContestReplay.objects.get_or_create(contest=contest, defaults={"body": body})

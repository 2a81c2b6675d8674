"""Hints. The solver sees hidden cards, so a race that uses one is permanently marked as hinted."""

from django.utils.translation import gettext

from games.engine.views import Json
from games.errors import Forbidden, GameOver
from games.infra import offload
from games.infra.threads import prepare_to_wait
from games.models import Game, Hint, Race
from games.races.kinds import policy_of
from games.races.locking import advance_race, lock_race
from games.races.seats import get_game, load_seat, moves_played


def take_hint(race_id: str, user_id: str) -> Json:
    race = advance_race(race_id)
    state = load_seat(race, user_id).state
    if not policy_of(race).gives_hints(race):
        raise Forbidden(
            gettext("Hints are only for solo games: not the daily deal, a ghost or a series.")
        )
    if state.is_over:
        raise GameOver
    game = get_game(race, user_id)
    moves = moves_played(game)[: state.seq]
    prepare_to_wait()
    found = offload.ask_solver("hint", state.opening, moves)
    with lock_race(race_id) as race:
        if race.status != Race.Status.RUNNING:  # The replay may already be signed.
            raise GameOver
        race.hinted = True
        Hint.objects.get_or_create(game=game, seq=state.seq, defaults={"move": found["move"] or ""})
    return {"seq": state.seq, **found}


def hints_given(race: Race, game: Game) -> list[tuple[int, str]] | None:
    """Return a game's hints as (seq, suggested move) pairs, where seq counts the moves before.

    Return None if the race was hinted but no hints are stored, as in older games.
    """
    if not race.hinted:
        return []
    return list(game.hints.values_list("seq", "move")) or None

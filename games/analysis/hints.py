"""Hints come from a search that sees the stock, so a game that takes one says so for good."""

from games.engine.views import Json
from games.errors import Forbidden, GameOver
from games.infra import offload
from games.infra.db import prepare_to_wait
from games.models import Race
from games.races.kinds import policy_of
from games.races.locking import advance_race, lock_race
from games.races.seats import load_seat


def take_hint(race_id: str, user_id: str) -> Json:
    race = advance_race(race_id)
    state = load_seat(race, user_id).state
    if not policy_of(race).gives_hints(race):
        raise Forbidden("Hints are only for solo games: not the daily deal, a ghost or a series.")
    if state.is_over:
        raise GameOver
    prepare_to_wait()
    found = offload.ask_solver("hint", state.position)
    with lock_race(race_id) as race:
        if race.status != Race.Status.RUNNING:  # its replay may be signed already
            raise GameOver
        race.hinted = True
    return {"seq": state.seq, **found}

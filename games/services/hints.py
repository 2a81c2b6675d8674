"""Hints come from a search that sees the stock, so they are only for practice."""

from django.db import connection

from games import offload
from games.engine.views import Json
from games.errors import Forbidden, GameOver
from games.selectors.seats import load_seat

from .schedule import current_race


def hint(race_id: str, user_id: str) -> Json:
    race = current_race(race_id)
    state = load_seat(race, user_id).state
    if race.sealed or race.seats > 1 or race.ghost:
        raise Forbidden("Hints are only for solo games on open deals, with no ghost.")
    if state.is_over:
        raise GameOver
    connection.close()  # others may need it while this waits
    return {"seq": state.seq, **offload.ask_solver("hint", state.position)}

"""A player's review of their own daily game, which they can read while the deal is still sealed."""

from datetime import date

from django.utils.translation import gettext

from games.engine.game import GameState, UndoRule
from games.engine.views import Json, board_view
from games.errors import NotFinished, NotFound
from games.infra import offload
from games.infra.limits import windows
from games.models import Race, User
from games.races.locking import advance_race
from games.races.seats import moves_played

from .models import Attempt


def own_review(user: User, day: date) -> Json:
    """Return the review, with the moves and boards that it refers to. It needs no unseen card."""
    if not (attempt := Attempt.objects.filter(day=day, user=user).first()):
        raise NotFound(gettext("You did not play that day’s deal on its day."))
    race = advance_race(attempt.race_id)
    if race.status != Race.Status.FINISHED:
        raise NotFinished
    moves = moves_played(race.games.get())
    if attempt.review is None:
        windows.SEARCHES.spend(user.id)
        review = offload.ask_solver("review_sealed_game", race.deal.variant, race.deal.seed, moves)
        attempt.review = review
        attempt.save(update_fields=["review"])
    states = [GameState.start(race.deal.opening, UndoRule(race.undo))]
    for move in moves:
        states.append(states[-1].play(move, 0))
    boards = [board_view(state.position) for state in states]
    return {**attempt.review, "moves": moves, "boards": boards}

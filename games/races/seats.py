"""`Seat`, the in-memory state of one player's game, and loading it from the move log."""

from dataclasses import dataclass, replace

from games.accounts.selectors import user_view
from games.engine.game import GameState, UndoRule
from games.engine.progress import Progress, progress_after, progress_at
from games.engine.views import Json
from games.errors import Cancelled, NotAPlayer, NotStarted
from games.models import Game, Move, Race


@dataclass(slots=True)
class Seat:
    """Everything needed to judge and publish a player's next move."""

    race_id: str
    game_id: int
    user: Json
    ready: bool
    starts_ms: int
    state: GameState
    progress: Progress

    def after(self, move: str, state: GameState) -> "Seat":
        """Return a copy of this object, updated for `move` and the `state` that it led to."""
        progress = progress_after(self.progress, self.state.position, move, state.position)
        return Seat(
            self.race_id, self.game_id, self.user, self.ready, self.starts_ms, state, progress
        )


def opening_state(race: Race) -> GameState:
    return GameState.start(race.deal.opening, UndoRule(race.undo))


def get_game(race: Race, user_id: str) -> Game:
    # A large race's whole roster is not worth reading for one game.
    is_small = race.seats <= 2 or "roster" in vars(race)
    for game in race.roster if is_small else race.games.filter(user=user_id).select_related("user"):
        if game.user_id == user_id:
            return game
    raise NotAPlayer


def opening_seat(race: Race, game: Game) -> Seat:
    state, user = opening_state(race), user_view(game.user)
    return Seat(
        race.id, game.pk, user, game.ready, race.starts_ms, state, progress_at(state.position)
    )


def get_started_game(race: Race, user_id: str) -> Game:
    """Return a player's game, or refuse if its cards have not been dealt."""
    game = get_game(race, user_id)
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
    if not race.has_started:
        raise NotStarted
    return game


def load_seat(race: Race, user_id: str, known: Seat | None = None) -> Seat:
    """Rebuild a player's in-memory game state by replaying their stored moves, and return it.

    If `known`, an earlier state, is given, replay only the moves made since.
    """
    game = get_started_game(race, user_id)
    seat = opening_seat(race, game)
    if known:
        seat = replace(seat, state=known.state, progress=known.progress)
    state = seat.state
    for move, ms in game.moves.filter(seq__gt=state.seq).order_by("seq").values_list("move", "ms"):
        state = state.timed_out() if move == Move.CLOSING else state.play(move, ms)
        seat = seat.after(move, state)
    return seat


def timed_moves(game_id: int) -> list[tuple[str, int]]:
    log = Move.objects.filter(game=game_id).exclude(move=Move.CLOSING).order_by("seq")
    return list(log.values_list("move", "ms"))


def moves_played(game: Game) -> list[str]:
    return [move for move, _ in timed_moves(game.pk)]


def is_stored(seat: Seat, seq: int, move: str) -> bool:
    return Move.objects.filter(game=seat.game_id, seq=seq, move=move).exists()

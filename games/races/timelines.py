"""An ended game as counts and times, for others to race beside. It names no card."""

from collections.abc import Iterator

from games.engine.progress import progress_after, progress_at
from games.engine.views import Json
from games.models import Game, Move

from .seats import opening_state

Step = tuple[int, ...]  # a time in ms, the score, and then a `Progress`


def timeline_view(game: Game) -> Json:
    race = game.race
    log = game.moves.exclude(move=Move.CLOSING).order_by("seq")
    steps: list[Step] = list(
        log.values_list("ms", "score", "cards_out", "reserve_left", "pass_number")
    )
    if not all(cards_out for _, _, cards_out, *_ in steps):  # version 1.0 stored no counts
        steps = list(_replayed(game))
    steps.insert(0, (0, race.deal.opening.score, *progress_at(race.deal.opening)))
    return {
        "ended_ms": race.ended_ms if game.status == Game.Status.TIMED_OUT else game.ms,
        "progress": _changes([(ms, score) for ms, score, *_ in steps]),
        "counts": _changes([(ms, *counts) for ms, _, *counts in steps]),
    }


def _replayed(game: Game) -> Iterator[Step]:
    state = opening_state(game.race)
    progress = progress_at(state.position)
    for move, ms in game.moves.exclude(move=Move.CLOSING).order_by("seq").values_list("move", "ms"):
        before, state = state.position, state.play(move, ms)
        progress = progress_after(progress, before, move, state.position)
        yield ms, state.score, *progress


def _changes(steps: list[Step]) -> list[Step]:
    """Those steps that differ from the one before in more than their time."""
    return [step for at, step in enumerate(steps) if not at or step[1:] != steps[at - 1][1:]]

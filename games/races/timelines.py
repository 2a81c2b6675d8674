"""An ended game's progress over time, for others to race against. It reveals no card."""

from games.engine.progress import progress_at
from games.engine.views import Json
from games.models import Game, Move

Step = tuple[int, ...]  # a time in ms, the score, and then a `Progress`


def timeline_view(game: Game) -> Json:
    race = game.race
    log = game.moves.exclude(move=Move.CLOSING).order_by("seq")
    steps: list[Step] = list(
        log.values_list("ms", "score", "cards_out", "reserve_left", "pass_number")
    )
    steps.insert(0, (0, race.deal.opening.score, *progress_at(race.deal.opening)))
    return {
        "ended_ms": race.ended_ms if game.status == Game.Status.TIMED_OUT else game.ms,
        "progress": _changes([(ms, score) for ms, score, *_ in steps]),
        "counts": _changes([(ms, *counts) for ms, _, *counts in steps]),
    }


def _changes(steps: list[Step]) -> list[Step]:
    """Return the (time, *values) tuples without those that repeat the previous tuple's values."""
    return [step for at, step in enumerate(steps) if not at or step[1:] != steps[at - 1][1:]]

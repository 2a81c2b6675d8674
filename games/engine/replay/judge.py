"""Checks that a replay's moves are legal and that its results follow from them."""

from collections.abc import Iterator

from ..deals import deal
from ..errors import BadMove, BadSeed, IllegalMove, Reason, reason
from ..game import GameState, UndoRule
from ..moves import parse_move
from ..seeds import check_seed, commitment
from ..standings import places
from ..variants import VARIANTS
from ..views import Json


class _Fault(Exception):
    """Raised for an invalid move or time, after which the rest of that game cannot be checked."""

    def __init__(self, code: str, seq: int, why: Reason) -> None:
        self.code, self.seq, self.why = code, seq, why


def find_problems(replay: Json) -> list[Json]:
    """Return the problems in a replay that `read_replay` has parsed. A legal one has none."""
    try:
        check_seed(replay["seed"])
    except BadSeed as error:
        return [problem("bad_seed", error.reason)]
    if commitment(replay["variant"], replay["seed"]) != replay["commitment"]:
        return [problem("commitment_mismatch", reason("commitment_mismatch"))]
    if replay["ended_ms"] < 0:
        return [problem("bad_time", reason("ends_before_start"))]

    problems, endings = [], []
    for index, player in enumerate(replay["players"]):
        try:
            *_, last = states(replay, index)
        except _Fault as fault:
            problems.append(problem(fault.code, fault.why, index, fault.seq))
            continue
        end = last.timed_out()
        endings.append(end)
        for field in ("status", "best", "best_ms"):
            problems += _compare(player, index, field, getattr(end, field))

    if len(endings) == len(replay["players"]):
        for index, place in enumerate(places(endings)):
            problems += _compare(replay["players"][index], index, "place", place)
    return problems


def states(replay: Json, player: int) -> Iterator[GameState]:
    """Yield one player's game state at the deal and after each of their moves."""
    opening = deal(VARIANTS[replay["variant"]], replay["seed"])
    game = GameState.start(opening, UndoRule(replay["undo"]))
    yield game
    for seq, (text, ms) in enumerate(replay["players"][player]["moves"], start=1):
        if ms < game.ms:
            raise _Fault("bad_time", seq, reason("time_backwards", before=game.ms, after=ms))
        if ms > replay["ended_ms"]:
            raise _Fault("bad_time", seq, reason("after_the_end", ms=ms))
        try:
            game = game.play(parse_move(text), ms)
        except BadMove as error:
            raise _Fault("bad_move", seq, error.reason) from None
        except IllegalMove as error:
            raise _Fault("illegal_move", seq, error.reason) from None
        yield game


def problem(code: str, why: Reason, player: int | None = None, seq: int | None = None) -> Json:
    return {"code": code, "player": player, "seq": seq, "reason": why}


def _compare(player: Json, index: int, field: str, actual: object) -> list[Json]:
    if player[field] == actual:
        return []
    claimed = ascii(player[field])[:40]
    why = reason("wrong_result", field=field, claimed=claimed, actual=str(actual))
    return [problem(f"wrong_{field}", why, index)]

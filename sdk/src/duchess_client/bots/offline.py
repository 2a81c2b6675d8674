"""One game of a bot on the published deals, judged here as the server would judge it."""

import asyncio
import inspect
import random
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, cast

from ..engine.deals import deal
from ..engine.errors import BadMove, IllegalMove
from ..engine.game import GameState, Status, UndoRule
from ..engine.moves import STOP, parse_move
from ..engine.replay.document import FORMAT
from ..engine.seeds import commitment
from ..engine.variants import VARIANTS
from ..engine.views import game_view
from ..errors import in_words
from ..rules import as_sent
from ..types import Game
from .files import describe
from .turns import Seat, Strategy

# These are the terms of a rated race.
_UNDO, _TIME_LIMIT_S = UndoRule.SAFE, 900
_LOOP = asyncio.Runner()  # An async bot keeps one event loop, as it does online.
_MS_PER_MOVE = 1000  # in a saved replay, so that it can be watched


class Outcome(NamedTuple):
    number: int  # the deal's
    moves: list[str]
    is_won: bool = False
    fault: str | None = None  # why the bot lost, if not by the cards


def seed_of(number: int) -> str:
    return f"bots-{number}"


def play_game(
    strategy: Strategy,
    variant: str,
    number: int,
    on_move: Callable[[str], None] = lambda move: None,
) -> Outcome:
    random.seed(number)  # so that a bot that uses `random` gets the same result each time
    state, moves, began = _opening(variant, number), list[str](), time.monotonic()
    game, answer = _shown(state), None
    try:
        seat = Seat(strategy, game)
        while not state.is_over:
            answer = seat.choose(game, _TIME_LIMIT_S - (time.monotonic() - began), [])
            answer = _LOOP.run(_awaited(answer)) if inspect.isawaitable(answer) else answer
            if time.monotonic() - began > _TIME_LIMIT_S:
                return Outcome(number, moves, fault=f"The game took over {_TIME_LIMIT_S} s.")
            state = state.play(move := parse_move(str(answer)), 0)
            moves.append(move)
            on_move(move)
            game = _shown(state)
            if not state.is_over:
                seat.see(move, game)
    except BadMove:
        return Outcome(number, moves, fault=f"It chose {answer!r:.40}, which is not a move.")
    except IllegalMove as error:
        why, legal = in_words(error.reason), ", ".join(state.legal) or "stop"
        fault = f"It chose {answer!r}, which is illegal: {why}. It could play {legal}."
        return Outcome(number, moves, fault=fault)
    except (Exception, SystemExit) as error:
        return Outcome(number, moves, fault=f"It raised {describe(error)}.")
    return Outcome(number, moves, state.status is Status.WON)


def replay_of(outcome: Outcome, variant: str, name: str) -> dict[str, Any]:
    """Return the game as an unsigned replay. One that ended in a fault ends with `stop`."""
    state, timed = _opening(variant, outcome.number), []
    for move in [*outcome.moves, STOP]:
        if not state.is_over:
            state = state.play(move, state.ms + _MS_PER_MOVE)
            timed.append([move, state.ms])
    seed = seed_of(outcome.number)
    player = {"user": {"id": "", "name": name, "guest": False, "bot": True}, "place": 1}
    result = {"status": state.status.value, "best": state.best, "best_ms": state.best_ms}
    return {
        "format": FORMAT,
        "variant": variant,
        "seed": seed,
        "commitment": commitment(variant, seed),
        "undo": _UNDO.value,
        "sealed": False,
        "ended_ms": state.ms,
        "players": [player | result | {"moves": timed}],
    }


def _opening(variant: str, number: int) -> GameState:
    return GameState.start(deal(VARIANTS[variant], seed_of(number)), _UNDO)


def _shown(state: GameState) -> Game:
    game = game_view(state)
    game.update(status=state.status.value, legal=state.legal.copy(), board=as_sent(game["board"]))
    return cast(Game, game)


async def _awaited(answer: Awaitable[object]) -> object:
    return await answer

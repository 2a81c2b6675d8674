"""Deciding whether a position can be won, with the stock in sight."""

import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position

from . import beam
from .budgets import DEFAULT_BUDGET
from .compiled import zeros
from .hashing import mix
from .packing import moves_of, pack

Outcome = Literal["win", "loss", "unknown"]

_MAX_BEAM_WIDTH = 32768  # This keeps the process under 500 MiB, even while it compiles.


class Verdict(NamedTuple):
    outcome: Outcome
    line: list[Move] | None = None  # the winning moves, which the engine has checked
    positions: int = 0  # how many positions were searched


def solve(position: Position, budget: int = DEFAULT_BUDGET) -> Verdict:
    """Search for a win, and return a proved win, a proved loss or "unknown".

    The result is deterministic. If the base is not yet chosen, each base gets the whole `budget`.
    """
    if position.base is None:
        verdicts = []
        for _, verdict in solve_bases(position, budget):
            verdicts.append(verdict)
            if verdict.line is not None:
                break
        return best_of(verdicts)

    (deal, state), steps = pack(position), zeros(beam.LONGEST_LINE)
    spent = 0
    for width, bias_seed in _beam_schedule():
        outcome, positions, count = beam.search(
            deal, state, width, budget - spent, steps, bias_seed
        )
        spent += positions
        if outcome == beam.WIN:
            count = beam.shorten(deal, state, steps, count)
            return Verdict("win", moves_of(position, list(steps[:count])), spent)
        if outcome == beam.LOSS:
            return Verdict("loss", None, spent)
        if budget - spent < beam.LONGEST_LINE:
            break
    return Verdict("unknown", None, spent)


def _beam_schedule() -> Iterator[tuple[int, int]]:
    """Yield the width and bias seed for each successive beam search.

    Wins are found soonest by many narrow beams with different biases, but proving a loss needs one
    wide beam. So each width gets about the same share of the budget.
    """
    yield from ((8, 0), (32, 0), (128, 0))
    for attempt in itertools.count(1):
        yield min(128 * (attempt & -attempt), _MAX_BEAM_WIDTH), mix(attempt)


def solve_bases(opening: Position, budget: int = DEFAULT_BUDGET) -> Iterator[tuple[str, Verdict]]:
    """Solve the deal once for each reserve pile whose top card could start the foundations.

    Yield (pile name, verdict) pairs. A verdict's winning moves begin by playing that card.
    """
    for move in rules.legal_moves(opening):
        verdict = solve(rules.apply(opening, move), budget)
        if verdict.line is not None:
            verdict = verdict._replace(line=[move, *verdict.line])
        yield move.removesuffix("-f"), verdict


def best_of(verdicts: list[Verdict]) -> Verdict:
    """Return the verdict with the shortest win, or else "loss" if all are losses, or "unknown"."""
    if wins := [verdict for verdict in verdicts if verdict.line is not None]:
        return min(wins, key=lambda verdict: len(verdict.line or ()))
    return Verdict("loss" if all(verdict.outcome == "loss" for verdict in verdicts) else "unknown")

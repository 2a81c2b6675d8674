"""A game's review: its win chances and costliest moves, judged by what its player could see.

A position's value is that of its best move. A played move's value is the mean over the positions
that could have followed it. The position that really followed takes its value from the rest of the
review. So a player is not blamed for a move whose follow-up they found and the simulated player
would miss.
"""

import itertools
import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from games.engine import rules
from games.engine.moves import Move
from games.engine.views import Json

from .bots import obvious_move
from .excuses import Excuse, Excuses
from .history import Stage, cards_turned_up
from .worth import (
    REFINED_GAMES,
    ROUGH_GAMES,
    Ending,
    PlayedTurn,
    Worth,
    twins,
    worth_of,
    worth_with_other_cards,
)

_MIN_REPORTED_COST = 10  # in percentage points of win chance
_MAX_MISTAKES = 3
_MIN_TRAP_COST = 6  # A choice is a trap if the obvious move costs this many points or more.

# Every move first gets a rough estimate. The estimates that matter are then refined by more games.
_ROUGH_GAMES, _MAX_ROUGH_GAMES_TOTAL = ROUGH_GAMES, 20_000
_REFINED_GAMES, _MAX_REFINEMENTS = REFINED_GAMES, 12


class _Estimates(NamedTuple):
    """The estimates that one stage needs: the values of what did not happen there."""

    unplayed: dict[Move, Worth]
    other_cards: Worth | None = None  # the played move's value if it had revealed other cards
    outcomes: int = 1  # how many equally likely outcomes the played move had


class _Choice(NamedTuple):
    """A played move, with the best move and the value of every legal one."""

    seq: int
    move: Move
    better: Move
    options: dict[Move, Worth]

    @property
    def before(self) -> int:
        return round(self.options[self.better].percent)

    @property
    def after(self) -> int:
        return round(self.options[self.move].percent)

    @property
    def cost(self) -> float:
        return self.options[self.better].percent - self.options[self.move].percent


def review(stages: list[Stage], run: int = 0, excuses: Excuses | None = None) -> Json:
    """Return JSON of a game's win chance over time, its worst mistakes and its unluckiest card.

    A costly move that was hinted or copied is listed as "excused", and never as a mistake.
    """
    positions = {after.seq: before.position for before, after in itertools.pairwise(stages)}

    @cache
    def excuse_for(seq: int, move: Move) -> Excuse | None:
        return excuses.excuse_for(seq, positions[seq], move) if excuses else None

    alternatives = _alternatives(stages, run)
    _estimate_roughly(alternatives)
    values, choices = _evaluate_stages(stages, alternatives)
    for _ in range(_MAX_REFINEMENTS):
        if not (doubtful := _next_to_refine(choices, excuse_for)):
            break
        doubtful.play_up_to(_REFINED_GAMES)
        values, choices = _evaluate_stages(stages, alternatives)

    percents = [round(value.percent) for value in values]
    costly = [each for each in choices if each.before - each.after >= _MIN_REPORTED_COST]
    costly.sort(key=lambda choice: (choice.after - choice.before, -choice.cost))
    mistakes = [each for each in costly if not excuse_for(each.seq, each.move)][:_MAX_MISTAKES]
    return {
        "chances": [
            [stage.seq, percents[index]]
            for index, stage in enumerate(stages)
            if index in (0, len(stages) - 1) or percents[index] != percents[index - 1]
        ],
        "mistakes": [_describe(choice) for choice in mistakes],
        "excused": [
            {"seq": each.seq, "before": each.before, "after": each.after, "reason": reason}
            for each in costly
            if (reason := excuse_for(each.seq, each.move))
        ],
        "worst_luck": _worst_luck(stages, choices, percents),
    }


def agreement(stages: list[Stage]) -> tuple[int, int]:
    """Return (how many hard choices a game had, how many of them the player got right).

    A choice is hard if the move of `obvious_move` would clearly lower the win chance. It is right
    if the best move, or one nearly as good, was played. Everyone gets the other choices right.
    """
    alternatives = _alternatives(stages, 0)
    _estimate_roughly(alternatives)
    traps = found = 0
    for stage, choice in zip(stages, _evaluate_stages(stages, alternatives)[1], strict=False):
        obvious = obvious_move(stage.position) if stage.position.base else None
        if obvious and choice.before - choice.options[obvious].percent >= _MIN_TRAP_COST:
            traps, found = traps + 1, found + (choice.cost < _MIN_TRAP_COST / 2)
    return traps, found


def _estimate_roughly(alternatives: list[_Estimates]) -> None:
    estimates = {worth for each in alternatives for worth in each.unplayed.values()}
    estimates |= {each.other_cards for each in alternatives if each.other_cards}
    for worth in estimates:
        worth.play_up_to(max(1, min(_ROUGH_GAMES, _MAX_ROUGH_GAMES_TOTAL // len(estimates))))


def _alternatives(stages: list[Stage], run: int) -> list[_Estimates]:
    """Return, for each position in a game, win chance estimators for what did not happen there.

    They cover each move that was not played, and the played move had it revealed other cards.
    """
    estimate, found = cache(worth_of), []
    for (_, _, position, unseen), following in zip(stages, [*stages[1:], None], strict=True):
        twin_of = twins(position)
        played = twin_of[following.move] if following and following.move else None
        unplayed = {
            move: estimate(position, unseen, twin, run)
            for move, twin in twin_of.items()
            if twin != played
        }
        turned = unseen - following.unseen if following else frozenset()
        outcomes = math.perm(len(unseen), len(turned))
        if played and outcomes > 1:
            other_cards = worth_with_other_cards(position, unseen, played, turned, run)
            found.append(_Estimates(unplayed, other_cards, outcomes))
        else:
            found.append(_Estimates(unplayed))
    return found


def _evaluate_stages(
    stages: list[Stage], alternatives: list[_Estimates]
) -> tuple[list[Worth], list[_Choice]]:
    """Return (the win chance of each position, a `_Choice` that rates each move played)."""
    last_moves = [*alternatives[-1].unplayed.values()] or [Ending(stages[-1].position)]
    values: list[Worth] = [max(last_moves, key=lambda worth: worth.percent)]
    choices = []
    for index in range(len(stages) - 2, -1, -1):
        seq, played, *_ = stages[index + 1]
        assert played is not None
        unplayed, other_cards, outcomes = alternatives[index]
        as_played = PlayedTurn(values[-1], other_cards, outcomes) if other_cards else values[-1]
        legal = rules.legal_moves(stages[index].position)
        options = {move: unplayed.get(move, as_played) for move in legal}
        best = max([played, *legal], key=lambda move: options[move].percent)
        choices.append(_Choice(seq, played, best, options))
        values.append(options[best])
    return values[::-1], choices[::-1]


def _next_to_refine(
    choices: list[_Choice], excuse_for: Callable[[int, Move], Excuse | None]
) -> Worth | None:
    """Return the next win chance estimate that needs more simulated games, or None.

    The moves that seem to have cost the player most are checked first.
    """
    for choice in sorted(choices, key=lambda choice: -choice.cost):
        if choice.cost < _MIN_REPORTED_COST / 2:
            break
        if excuse_for(choice.seq, choice.move):
            continue
        for move in (choice.better, choice.move):
            if choice.options[move].games < _REFINED_GAMES:
                return choice.options[move]
    return None


def _describe(choice: _Choice) -> Json:
    return {
        "seq": choice.seq,
        "move": choice.move,
        "better": choice.better,
        "before": choice.before,
        "after": choice.after,
        "options": {move: round(chance.percent) for move, chance in choice.options.items()},
    }


def _worst_luck(stages: list[Stage], choices: list[_Choice], percents: list[int]) -> Json | None:
    """Return JSON for the move that revealed the unluckiest card, or None if none cost much.

    It holds the move's number, and the win chance before and after the card was seen.
    """
    turns = [
        {"seq": choice.seq, "before": choice.after, "after": after}
        for stage, following, choice, after in zip(
            stages, stages[1:], choices, percents[1:], strict=False
        )
        if stage.unseen & cards_turned_up(following.position) == stage.unseen - following.unseen
        and choice.after - after >= _MIN_REPORTED_COST
    ]
    return max(turns, key=lambda turn: turn["before"] - turn["after"], default=None)

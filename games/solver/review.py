"""A game judged by what its player could see: how the chances went, and which choices cost most.

A position is worth its best move. A move that showed no new card is worth the position that it
led to, so nobody is blamed for a step whose sequel they found and the simulated player would not.
"""

from functools import cache
from typing import NamedTuple

from games.engine import rules
from games.engine.cards import Card
from games.engine.moves import TRANSFERS, Move
from games.engine.position import Position
from games.engine.views import Json

from .bots import obvious_move
from .chances import Chance
from .history import Stage, cards_turned_up
from .packing import step_of

WORTH_TELLING = 10  # points of win chance
_MOST_MISTAKES = 3
_TRAP = 6  # points that the obvious move must cost

# Imagined games: for a first look at every move, then for a second at those that matter.
_FIRST_LOOK, _FIRST_LOOKS_IN_ALL = 200, 20_000
_SECOND_LOOK, _SECOND_LOOKS = 1500, 12


class _Choice(NamedTuple):
    seq: int
    move: Move
    better: Move
    options: dict[Move, Chance]

    @property
    def before(self) -> int:
        return round(self.options[self.better].percent)

    @property
    def after(self) -> int:
        return round(self.options[self.move].percent)

    @property
    def cost(self) -> float:
        return self.options[self.better].percent - self.options[self.move].percent


def review(stages: list[Stage], run: int = 0) -> Json:
    alternatives = _alternatives(stages, run)
    _take_first_look(alternatives)
    values, choices = _weigh(stages, alternatives)
    for _ in range(_SECOND_LOOKS):
        if not (doubtful := _least_sure(choices)):
            break
        doubtful.play_up_to(_SECOND_LOOK)
        values, choices = _weigh(stages, alternatives)

    percents = [round(value.percent) for value in values]
    costliest = sorted(choices, key=lambda choice: -choice.cost)[:_MOST_MISTAKES]
    mistakes = [each for each in costliest if each.before - each.after >= WORTH_TELLING]
    mistakes.sort(key=lambda choice: choice.after - choice.before)
    return {
        "chances": [
            [stage.seq, percents[index]]
            for index, stage in enumerate(stages)
            if index in (0, len(stages) - 1) or percents[index] != percents[index - 1]
        ],
        "mistakes": [_describe(choice) for choice in mistakes],
        "worst_luck": _worst_luck(stages, choices, percents),
    }


def agreement(stages: list[Stage]) -> tuple[int, int]:
    """How often the obvious move was a poor one, and how many of those times the best was found.

    Everyone agrees with the review on the rest, so those would tell nothing.
    """
    alternatives = _alternatives(stages, 0)
    _take_first_look(alternatives)
    traps = found = 0
    for stage, choice in zip(stages, _weigh(stages, alternatives)[1], strict=False):
        obvious = obvious_move(stage.position) if stage.position.base else None
        if obvious and choice.before - choice.options[obvious].percent >= _TRAP:
            traps, found = traps + 1, found + (choice.cost < _TRAP / 2)
    return traps, found


def _take_first_look(alternatives: list[dict[Move, Chance]]) -> None:
    estimates = {chance for options in alternatives for chance in options.values()}
    for chance in estimates:
        chance.play_up_to(max(1, min(_FIRST_LOOK, _FIRST_LOOKS_IN_ALL // len(estimates))))


def _alternatives(stages: list[Stage], run: int) -> list[dict[Move, Chance]]:
    """For each stage, the moves that need an estimate of their own."""

    @cache
    def estimate(position: Position, unseen: frozenset[Card], move: Move) -> Chance:
        return Chance(position, unseen, move, run)

    found = []
    for stage, following in zip(stages, [*stages[1:], None], strict=True):
        # The last unseen card is no news: it is the only one left.
        is_no_news = following and (following.unseen == stage.unseen or len(stage.unseen) == 1)
        played = following.move if following and is_no_news else None
        found.append(
            {
                move: estimate(stage.position, stage.unseen, twin)
                for move, twin in _twins(stage.position).items()
                if twin != _twins(stage.position).get(played or "")
            }
        )
    return found


def _twins(position: Position) -> dict[Move, Move]:
    """Each legal move, with the first that does the same: one space is as good as another."""
    firsts: dict[int | Move, Move] = {}
    return {
        move: firsts.setdefault(
            step_of(position, move) if position.base and move in TRANSFERS else move, move
        )
        for move in rules.legal_moves(position)
    }


def _weigh(
    stages: list[Stage], alternatives: list[dict[Move, Chance]]
) -> tuple[list[Chance], list[_Choice]]:
    """What each stage was worth, and the choice that left each but the last."""
    ending = _Certainty(stages[-1].position.is_won)
    values = [max(alternatives[-1].values(), key=lambda chance: chance.percent, default=ending)]
    choices = []
    for index in range(len(stages) - 2, -1, -1):
        seq, played, *_ = stages[index + 1]
        assert played is not None
        legal = rules.legal_moves(stages[index].position)
        options = {move: alternatives[index].get(move, values[-1]) for move in legal}
        best = max([played, *legal], key=lambda move: options[move].percent)
        choices.append(_Choice(seq, played, best, options))
        values.append(options[best])
    return values[::-1], choices[::-1]


class _Certainty(Chance):
    def __init__(self, is_won: bool) -> None:
        self.wins, self.games = is_won * _SECOND_LOOK, _SECOND_LOOK


def _least_sure(choices: list[_Choice]) -> Chance | None:
    """The next estimate that deserves more games: one behind a choice that may be the costliest."""
    for choice in sorted(choices, key=lambda choice: -choice.cost):
        if choice.cost < WORTH_TELLING / 2:
            break
        for move in (choice.better, choice.move):
            if choice.options[move].games < _SECOND_LOOK:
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
    """The move whose newly turned card lowered the chances most."""
    turns = [
        {"seq": choice.seq, "before": choice.after, "after": after}
        for stage, following, choice, after in zip(
            stages, stages[1:], choices, percents[1:], strict=False
        )
        if stage.unseen & cards_turned_up(following.position) == stage.unseen - following.unseen
        and choice.after - after >= WORTH_TELLING
    ]
    return max(turns, key=lambda turn: turn["before"] - turn["after"], default=None)

"""The house bots' choice of moves. A bot sees only the Game JSON that a player would get."""

import random
from typing import NamedTuple

from games.engine import rules
from games.engine.cards import DECK, Card
from games.engine.moves import DRAW, REDEAL, STOP, TRANSFERS, WASTE, Move
from games.engine.position import Position
from games.engine.variants import Variant
from games.engine.views import Json

from . import blind, packed
from .compiled import Ints, array, zeros
from .packing import pack, step_of
from .solve import solve


class Skill(NamedTuple):
    miss_percent: int = 0  # the chance of overlooking each move
    base_samples: int = 0  # simulated games for each choice of base
    move_samples: int = 0  # simulated games for each choice of move
    plans: bool = False  # whether it searches for a win once it has seen every card


SKILLS = {
    1: Skill(miss_percent=15),
    2: Skill(miss_percent=5),
    3: Skill(base_samples=200),
    4: Skill(base_samples=200, move_samples=10),
    5: Skill(base_samples=300, move_samples=50, plans=True),
}

_MAX_IDLE_TURNS = 80  # A bot gives up after more draws and redeals in a row than this.


def obvious_move(position: Position) -> Move | None:
    """Return the move that a greedy player would make, or None. A foundation must be started."""
    return _moves_by_step(position, rules.legal_moves(position)).get(
        _greedy_step(*pack(position), 0, 0)
    )


def _moves_by_step(position: Position, legal: list[Move]) -> dict[int, Move]:
    """Map the solver's integer code for each legal move to the first move with that code."""
    return {
        step_of(position, move) if move in TRANSFERS else blind.TURN: move for move in legal[::-1]
    }


def _greedy_step(deal: Ints, state: Ints, miss_percent: int, rng: int) -> int:
    children, steps = zeros(packed.MOST_STEPS * packed.SIZE), zeros(packed.MOST_STEPS)
    count = packed.expand(deal, state, 0, children, steps, 0, False)
    chosen = blind.choose(state, children, steps, count, miss_percent, rng)
    return blind.TURN if chosen == blind.TURN else int(steps[chosen])


class Bot:
    """A house bot in one game. `temperament` seeds its random choices."""

    def __init__(self, variant: Variant, level: int, temperament: int) -> None:
        self._variant, self._skill, self._temperament = variant, SKILLS[level], temperament
        self._waste: list[Card] = []
        self._stock: list[Card] = []  # known only after a redeal
        self._plan: list[Move] = []
        self._may_search = self._skill.plans
        self._idle_turns = 0

    def observe(self, move: Move, game: Json) -> None:
        """Update the bot's memory of the stock and waste after one of its own moves."""
        self._idle_turns = self._idle_turns + 1 if move in (DRAW, REDEAL) else 0
        if move == DRAW:
            turned = game["board"]["waste_count"] - len(self._waste)
            self._waste += game["board"]["waste"][-turned:]
            self._stock = self._stock[turned:]
        elif move == REDEAL:
            self._stock, self._waste = self._waste, []
        elif move.startswith(WASTE):
            self._waste.pop()

    def choose(self, game: Json) -> Move:
        """Return the bot's next move, which is `stop` if it is stuck or gives up."""
        legal: list[Move] = game["legal"]
        if not legal or self._idle_turns > _MAX_IDLE_TURNS:
            return STOP
        generator = random.Random(self._temperament * 10_000 + game["seq"])
        rng = generator.getrandbits(60)
        position, unseen = self._guess_position(game["board"])
        if position.base is None:
            if not self._skill.base_samples:
                return generator.choice(legal)
            return max(legal, key=lambda move: self._score_base(position, move, unseen, rng))

        if self._may_search and len(unseen) <= 1:
            self._may_search = False
            self._plan = solve(position).line or []
        if self._plan:
            return self._plan.pop(0)

        options = _moves_by_step(position, legal)
        if len(options) == 1:
            return options.popitem()[1]
        deal, state = pack(position)
        greedy = _greedy_step(
            deal, state, self._skill.miss_percent if blind.TURN in options else 0, rng
        )
        # Demon has unlimited redeals, so drawing can always score as well as moving. After many
        # draws in a row, play greedily so that the game moves on.
        if not self._skill.move_samples or (
            position.redeals_left is None and self._idle_turns > 12
        ):
            return options[greedy]

        def worth(step: int) -> tuple[int, bool]:
            samples = self._skill.move_samples
            return blind.score_step(deal, state, array(unseen), step, samples, rng), step == greedy

        return options[max(options, key=worth)]

    def _score_base(self, position: Position, move: Move, unseen: list[int], rng: int) -> int:
        deal, state = pack(rules.apply(position, move))
        return blind.score_step(deal, state, array(unseen), 0, self._skill.base_samples, rng)

    def _guess_position(self, board: Json) -> tuple[Position, list[int]]:
        """Build a full position from the visible board, with the unseen cards in arbitrary order.

        Return (the position, the indexes of the unseen cards in the deal array that `pack` makes).
        """
        piles = [
            *board["reserve"],
            *board["tableau"],
            *board["foundations"],
            self._waste,
            self._stock,
        ]
        seen = {card for pile in piles for card in pile}
        others = (card for card in DECK if card not in seen)
        reserve = tuple(tuple(card or next(others) for card in pile) for pile in board["reserve"])
        known = len(self._waste) + len(self._stock)
        position = Position(
            self._variant,
            reserve,
            tuple(map(tuple, board["tableau"])),
            tuple(tuple(pile) for pile in board["foundations"] if pile),
            (*self._waste, *self._stock, *others),
            len(self._waste),
            board["redeals_left"],
        )
        hidden = range(packed.RESERVE_AT, packed.RESERVE_AT + board["reserve"][0].count(None))
        return position, [*range(known, len(position.talon)), *hidden]

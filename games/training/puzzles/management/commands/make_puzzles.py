import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, count
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.engine import rules
from games.engine.deals import deal
from games.engine.habits import Habit
from games.engine.moves import STOP
from games.engine.position import Position
from games.engine.variants import DUCHESS
from games.engine.views import Json
from games.solver import jobs, puzzles
from games.solver.bots import obvious_move
from games.solver.solve import solve
from games.training.puzzles import shipped

# If most answers were to draw, "never play the card" would be the trick.
_MAX_SHARE_OF_DRAWS = 0.4
_FIELDS = ("diagram", "trap", "line", "key_moves", "habit", "rating")


class Command(BaseCommand):
    help = "Find the puzzles that come with the site. The same options give the same file."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--endings", type=int, default=300, help="how many late positions")
        parser.add_argument("--fans", type=int, default=30, help="how many more about the fans")
        parser.add_argument("--output", type=Path, default=shipped.FILE)

    def handle(self, *args: Any, **options: Any) -> str:
        found = _collect(options["endings"], "puzzle", _is_late, None)
        found += _collect(options["fans"], "fan puzzle", _has_a_fan_to_play, Habit.FANS)
        rows = ({name: each[name] for name in _FIELDS} for each in found)
        lines = (json.dumps(row | {"line": " ".join(row["line"])}) for row in rows)
        options["output"].write_text("".join(f"{line}\n" for line in lines))
        habits = Counter(str(each["habit"] or "other") for each in found)
        return f"Wrote {len(found)} puzzles to {options['output']}: {dict(habits)}"


def _is_late(position: Position) -> bool:
    return puzzles.cards_to_turn(position) <= 20


def _has_a_fan_to_play(position: Position) -> bool:
    """Fans are usually gone by the end of a game, so their puzzles may have more cards to turn."""
    has_fan_move = any(move.startswith("r") and "-" in move for move in rules.legal_moves(position))
    return has_fan_move and puzzles.cards_to_turn(position) <= 32


def _collect(
    total: int, name: str, suits: Callable[[Position], bool], habit: Habit | None
) -> list[Json]:
    """Return puzzles from house bots' games on numbered deals, at most one from each."""
    found: list[Json] = []
    numbers = count()
    while len(found) < total:
        has_room = sum(each["only_a_draw_wins"] for each in found) < total * _MAX_SHARE_OF_DRAWS
        for puzzle in _puzzles_in_game(name, next(numbers), suits):
            if habit in (None, puzzle["habit"]) and (has_room or not puzzle["only_a_draw_wins"]):
                found.append(puzzle)
                break
    return found


def _puzzles_in_game(name: str, number: int, suits: Callable[[Position], bool]) -> Iterator[Json]:
    opening = deal(DUCHESS, f"{name} {number}")
    moves = jobs.bot_moves(opening, "full", 2 + number % 3, number, [])
    played = (move for move in moves if move != STOP)
    for position in filter(suits, accumulate(played, rules.apply, initial=opening)):
        if len(rules.legal_moves(position)) < 2 or not (trap := obvious_move(position)):
            continue
        if puzzles.obvious_line(position)[1].is_won:
            return
        if not solve(position, 20_000).line:
            return
        if puzzle := puzzles.make_puzzle(position, trap):
            yield puzzle

"""Finding and judging puzzles: positions that can be won, but not after one tempting move.

Every card is in sight. A puzzle is solved once the obvious move at every turn wins from there,
which is its "easy ending".
"""

from itertools import accumulate

from games.engine import rules
from games.engine.diagrams import diagram
from games.engine.habits import habit_of
from games.engine.moves import DRAW, Move
from games.engine.position import Position
from games.engine.views import Json

from .bots import obvious_move
from .solve import solve
from .worth import twins

_BUDGET = 100_000  # positions for one search, which a player waits for
_MAX_MOVES_TO_THE_ENDING = 24


def cards_to_turn(position: Position) -> int:
    return len(position.stock) + len(position.talon) * (position.redeals_left or 0)


def obvious_line(position: Position) -> tuple[list[Move], Position]:
    """Play the obvious move until there is none, and return the moves and the last position."""
    moves = []
    while move := obvious_move(position):
        moves.append(move)
        position = rules.apply(position, move)
    return moves, position


def make_puzzle(position: Position, trap: Move) -> Json | None:
    """Return a puzzle, if `trap` is proved to lose here and a win with a near easy ending is found.

    Its `line` is that win, whose first `key_moves` moves lead to the easy ending.
    """
    if solve(rules.apply(position, trap), _BUDGET).outcome != "loss":
        return None
    if not solve(position, _BUDGET).line:
        return None
    if not (found := _natural_win(position)):
        return None
    key_moves, ending, surprises = found
    options = sorted(set(twins(position).values()))
    winning = [move for move in options if solve(rules.apply(position, move), _BUDGET).line]
    # This is only a first guess, which players' tries then correct.
    rating = 600 + 15 * min(cards_to_turn(position), 30) + 12 * len(key_moves)
    rating += 170 * min(surprises, 4) + 90 * (len(options) - len(winning))
    return {
        "diagram": diagram(position),
        "trap": trap,
        "line": key_moves + ending,
        "key_moves": len(key_moves),
        "habit": habit_of(position, trap, key_moves[0]),
        "only_a_draw_wins": winning == [DRAW],
        "rating": rating,
    }


def _natural_win(position: Position) -> tuple[list[Move], list[Move], int] | None:
    """Find a win that makes the obvious move wherever that keeps it.

    Return (the moves up to the easy ending, that ending, how many moves were not obvious).
    """
    moves: list[Move] = []
    surprises = 0
    while len(moves) < _MAX_MOVES_TO_THE_ENDING:
        move = obvious_move(position)
        if not (move and solve(rules.apply(position, move), _BUDGET).line is not None):
            move, surprises = _best_surprise(position), surprises + 1
        if move is None:
            return None
        moves.append(move)
        position = rules.apply(position, move)
        ending, last = obvious_line(position)
        if last.is_won:
            return moves, ending, surprises
    return None


def _best_surprise(position: Position) -> Move | None:
    """Return a move that leads straight to an easy ending, or else any that is proved to win."""
    for move in rules.legal_moves(position):
        if obvious_line(rules.apply(position, move))[1].is_won:
            return move
    return next(iter(solve(position, _BUDGET).line or ()), None)


def puzzle_at_turning_point(opening: Position, moves: list[Move], max_cards: int) -> Json | None:
    """Return the position before the move that lost a game as a puzzle, if it makes one."""
    positions = list(accumulate(moves, rules.apply, initial=opening))
    late = [
        at for at, each in enumerate(positions) if each.base and cards_to_turn(each) <= max_cards
    ]
    if not late or solve(positions[-1], _BUDGET).outcome != "loss":
        return None
    if not (line := solve(positions[late[0]], _BUDGET).line):
        return None
    last_win, _, first_loss = _bisect(positions, late[0], line)
    return make_puzzle(positions[last_win], moves[last_win]) if last_win + 1 == first_loss else None


def judge(start: Position, known_win: list[Move], moves: list[Move]) -> Json:
    """Judge legal moves from a puzzle's position. They fail only if a loss is proved.

    A failure has a `line` that follows the player's moves for as long as those are proved to win.
    """
    positions = list(accumulate(moves, rules.apply, initial=start))
    ending, last = obvious_line(positions[-1])
    if last.is_won:
        return {"status": "solved", "line": moves + ending, "failure": None}
    if solve(positions[-1], _BUDGET).outcome != "loss":
        return {"status": "open", "line": None, "failure": None}
    last_win, line, first_loss = _bisect(positions, 0, known_win)
    dead_end, stuck = obvious_line(positions[first_loss])
    founded = {card for pile in stuck.foundations for card in pile}
    failure = {
        "lost_at": first_loss,
        "better": line[0] if last_win + 1 == first_loss else None,
        "dead_end": moves[:first_loss] + dead_end,
        "buried": [
            card for card in rules.wanted_on_foundations(stuck.foundations) if card not in founded
        ],
    }
    return {"status": "failed", "line": moves[:last_win] + line, "failure": failure}


def _bisect(
    positions: list[Position], last_win: int, line: list[Move]
) -> tuple[int, list[Move], int]:
    """Narrow down where a game was lost, given a `line` that wins from one of its positions.

    Return (the index of the last proved win, its line, the index of the first proved loss).
    """
    low, first_loss = last_win, len(positions) - 1
    while first_loss - low > 1:
        middle = (low + first_loss) // 2
        verdict = solve(positions[middle], _BUDGET)
        if verdict.outcome == "loss":
            first_loss = middle
        else:
            low = middle
        if verdict.line:
            last_win, line = middle, verdict.line
    return last_win, line, first_loss

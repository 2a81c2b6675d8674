"""The move notation. A `Move` is always in its canonical spelling."""

from typing import TypeAlias

from .errors import BadMove, reason

Move: TypeAlias = str

FANS = ("r1", "r2", "r3", "r4")
PILES = ("t1", "t2", "t3", "t4")
WASTE = "w"
FOUNDATIONS = "f"

DRAW = "draw"
REDEAL = "redeal"
UNDO = "undo"
RESTART = "restart"
STOP = "stop"

# Maps each move from one pile to another to its source and target.
TRANSFERS: dict[Move, tuple[str, str]] = {
    f"{source}-{target}": (source, target)
    for source in (*FANS, *PILES, WASTE)
    for target in (FOUNDATIONS, *PILES)
}

MOVES = frozenset({*TRANSFERS, DRAW, REDEAL, UNDO, RESTART, STOP})


def parse_move(text: str) -> Move:
    """Return a move's canonical spelling, or raise `BadMove`.

    Letter case is ignored, as are spaces around the move or its dash.
    """
    if text in MOVES:
        return text
    move = "-".join(part.strip() for part in text.lower().split("-", 1))
    if move not in MOVES:
        raise BadMove(reason("not_a_move", text=repr(text[:24])))
    return move

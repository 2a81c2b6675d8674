"""A text notation for positions, used by lessons, puzzles and tests."""

from .moves import FANS, PILES
from .position import Position
from .variants import DEMON, DUCHESS, Variant


def board(text: str, variant: Variant = DUCHESS) -> Position:
    """Parse a diagram into a position, which need not hold all 52 cards.

    Each line names a pile and lists its cards, bottom first, as in `t1 9S 8D`. Each `f` line is one
    foundation. A semicolon also ends a line.
    """
    rows = [line.split() for line in text.replace(";", "\n").splitlines() if line.strip()]
    piles = {name: tuple(cards) for name, *cards in rows}
    fans = ["r1"] if variant == DEMON else ["r1", "r2", "r3", "r4"]
    waste = piles.get("w", ())
    return Position(
        variant=variant,
        reserve=tuple(piles.get(name, ()) for name in fans),
        tableau=tuple(piles.get(f"t{number}", ()) for number in "1234"),
        foundations=tuple(tuple(cards) for name, *cards in rows if name == "f"),
        talon=waste + piles.get("stock", ()),
        turned=len(waste),
        redeals_left=0 if "redealt" in piles else variant.redeals,
    )


def diagram(position: Position) -> str:
    """Write a position of Duchess in the notation that `board` parses."""
    rows = [
        *(("f", *pile) for pile in position.foundations),
        *((name, *pile) for name, pile in zip(FANS, position.reserve, strict=True) if pile),
        *((name, *pile) for name, pile in zip(PILES, position.tableau, strict=True) if pile),
        ("w", *position.waste),
        ("stock", *position.stock),
        *([] if position.redeals_left else [("redealt",)]),
    ]
    return "; ".join(" ".join(row) for row in rows)

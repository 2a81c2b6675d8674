"""The two games, as the ways in which their rules differ."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    cards_per_draw: int
    redeals: int | None  # None: unlimited
    reserve_is_hidden: bool  # all but its top card
    refills_spaces: bool  # from the reserve, as part of the move that made the space


DUCHESS = Variant(
    "duchess", cards_per_draw=1, redeals=1, reserve_is_hidden=False, refills_spaces=False
)
DEMON = Variant(
    "demon", cards_per_draw=3, redeals=None, reserve_is_hidden=True, refills_spaces=True
)

VARIANTS = {variant.name: variant for variant in (DUCHESS, DEMON)}

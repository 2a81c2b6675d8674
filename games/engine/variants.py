"""The two variants, Duchess and Demon, defined by the rules in which they differ."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    cards_per_draw: int
    redeals: int | None  # None means unlimited
    reserve_is_hidden: bool  # whether only the reserve's top card is face up
    refills_spaces: bool  # whether a space is filled from the reserve automatically


DUCHESS = Variant(
    "duchess", cards_per_draw=1, redeals=1, reserve_is_hidden=False, refills_spaces=False
)
DEMON = Variant(
    "demon", cards_per_draw=3, redeals=None, reserve_is_hidden=True, refills_spaces=True
)

VARIANTS = {variant.name: variant for variant in (DUCHESS, DEMON)}

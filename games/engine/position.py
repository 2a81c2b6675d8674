"""A position: where each of the 52 cards lies."""

from typing import NamedTuple

from .cards import DECK, HIDDEN, Pile
from .variants import Variant


class Position(NamedTuple):
    variant: Variant
    reserve: tuple[Pile, ...]
    tableau: tuple[Pile, ...]
    foundations: tuple[Pile, ...]  # only the started ones, in the order they were started
    # The talon is the waste followed by the stock. A redeal keeps the cards' order, so drawing or
    # redealing changes only `turned`, and many positions of a long game can share one tuple.
    talon: Pile
    turned: int  # how many cards of the talon are in the waste
    redeals_left: int | None

    @property
    def waste(self) -> Pile:
        return self.talon[: self.turned]

    @property
    def stock(self) -> Pile:
        """Return the undrawn cards, in the order they will be drawn."""
        return self.talon[self.turned :]

    @property
    def base(self) -> str | None:
        return self.foundations[0][0][0] if self.foundations else None

    @property
    def score(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def is_won(self) -> bool:
        return self.score == len(DECK)

    def with_reserve_as_seen(self) -> "Position":
        """Return the position with each face-down reserve card replaced by `HIDDEN`."""
        if not self.variant.reserve_is_hidden:
            return self
        return self._replace(
            reserve=tuple((HIDDEN,) * (len(pile) - 1) + pile[-1:] for pile in self.reserve)
        )

"""Where the 52 cards lie."""

from typing import NamedTuple

from .cards import DECK, HIDDEN, Pile
from .variants import Variant


class Position(NamedTuple):
    variant: Variant
    reserve: tuple[Pile, ...]
    tableau: tuple[Pile, ...]
    foundations: tuple[Pile, ...]  # those started, in the order they were started
    # The waste and then the stock. Redeals keep the order, so turning a card only moves the
    # boundary, and a long game's positions share one tuple.
    talon: Pile
    turned: int
    redeals_left: int | None

    @property
    def waste(self) -> Pile:
        return self.talon[: self.turned]

    @property
    def stock(self) -> Pile:
        """First drawn first."""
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
        """The position with each face-down reserve card replaced by `HIDDEN`."""
        if not self.variant.reserve_is_hidden:
            return self
        return self._replace(
            reserve=tuple((HIDDEN,) * (len(pile) - 1) + pile[-1:] for pile in self.reserve)
        )

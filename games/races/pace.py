"""Judging whether a person could have made a game's moves so fast. See docs/fair-play.md.

A short gap between moves proves nothing, because moves can be rehearsed, queued or resent. So this
measures reactions to cards that the server has only just revealed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median, quantiles

from games.engine import rules
from games.engine.cards import HIDDEN, Card
from games.engine.game import GameState
from games.engine.moves import DRAW, FOUNDATIONS, PILES, TRANSFERS, WASTE, Move
from games.engine.position import Position

REACTION_MS = 200  # less than it takes to see a card and to act on it, with no network at all
_MIN_QUICK_REACTIONS = 4
_BLIND_TAPPING_MS = 80  # two taps for each card in this time would be 25 a second
_FOLLOW_UP_MS, _MIN_FOLLOW_UPS = 300, 2
_MIN_WIN_MS = 10_000  # a sealed deal cannot be begun early, and an outage only adds time
_MIN_GAPS, _SENT_TOGETHER_MS = 12, 100


@dataclass
class Pace:
    """The timings of one game, in ms, that show how fast its player reacted."""

    # By seq: the time from revealing a card to playing it, if that was the very next move.
    reactions: dict[int, int] = field(default_factory=dict)
    # The times from drawing a new card to drawing the next one over it.
    passes: list[int] = field(default_factory=list)
    # How often a card was put on another that had only just been revealed.
    follow_ups: int = 0
    # The time before each move to the tableau, where the player has to choose a pile.
    gaps: list[int] = field(default_factory=list)
    won_ms: int | None = None

    @property
    def is_impossible(self) -> bool:
        return self._uses_cards_unseen or (self.won_ms is not None and self.won_ms < _MIN_WIN_MS)

    @property
    def _uses_cards_unseen(self) -> bool:
        """Return whether most new cards were played too soon for the player to have seen them.

        Blindly tapping the stock and then the waste is fast too, so fast draws are also required.
        """
        quick = sum(ms < REACTION_MS for ms in self.reactions.values())
        if quick < _MIN_QUICK_REACTIONS or 2 * quick <= len(self.reactions) or not self.passes:
            return False
        was_looking = self.follow_ups >= _MIN_FOLLOW_UPS
        return median(self.passes) < (REACTION_MS if was_looking else _BLIND_TAPPING_MS)

    @property
    def unevenness(self) -> float | None:
        """Return how much the pauses before tableau moves vary, or None if there are too few.

        This is the upper quartile divided by the lower, so 1 means a perfectly steady pace.
        """
        gaps = [ms for ms in self.gaps if ms >= _SENT_TOGETHER_MS]
        if len(gaps) < _MIN_GAPS:
            return None
        lower, _, upper = quantiles(gaps)
        return upper / lower


def may_be_impossible(moves: Sequence[tuple[Move, int]]) -> bool:
    """Return whether a game might be too fast for a person, as a cheap test before `measure`.

    It might if it took very little time, or has two draws in quick succession.
    """
    return any(
        first == second == DRAW and ms - first_ms < REACTION_MS
        for (first, first_ms), (second, ms) in pairwise(moves)
    ) or (bool(moves) and moves[-1][1] < _MIN_WIN_MS)


def measure(game: GameState, moves: Iterable[tuple[Move, int]]) -> Pace:
    """Replay (move, ms) pairs from the opening state `game`, and return their timings."""
    pace, seen, has_drawn = Pace(), _on_view(game.position), False
    shown_at, new = dict[Card, int](), set[Card]()  # `new` is what the last move showed
    for seq, (move, ms) in enumerate(moves, start=1):
        if move == DRAW and new and has_drawn:
            pace.passes.append(ms - game.ms)
        if move in TRANSFERS:
            source, target = TRANSFERS[move]
            tops = rules.live_cards(game.position)
            if source not in PILES and tops[source] in new:
                pace.reactions[seq] = ms - game.ms
            if target != FOUNDATIONS:
                pace.gaps.append(ms - game.ms)
                base_shown_at = shown_at.get(tops.get(target, "")) if source != WASTE else None
                pace.follow_ups += base_shown_at is not None and ms - base_shown_at < _FOLLOW_UP_MS
        game = game.play(move, ms)
        new = _turned_up(game.position) - seen
        seen |= new
        shown_at |= dict.fromkeys(new, ms)
        has_drawn = move == DRAW
    pace.won_ms = game.ms if game.position.is_won else None
    return pace


def _turned_up(position: Position) -> set[Card]:
    """Return the cards in the waste and on top of the reserve, where new cards appear."""
    return {*position.waste, *(fan[-1] for fan in position.reserve if fan)}


def _on_view(position: Position) -> set[Card]:
    reserve = position.with_reserve_as_seen().reserve
    piles = (*reserve, *position.tableau, *position.foundations, position.waste)
    return {card for pile in piles for card in pile} - {HIDDEN}

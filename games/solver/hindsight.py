"""Finds the point at which a game became unwinnable, with every card in sight.

Once a position is lost, every later one in the same line is lost too. So losses are proved from the
end backwards, each proof helping the next, while beam searches bisect for the last winnable
position.
"""

from games.engine import rules
from games.engine.moves import Move
from games.engine.views import Json

from . import beam, exhaustive
from .compiled import zeros
from .history import Stage
from .packing import moves_of, pack_later
from .solve import solve

# These budgets are in positions. Most games need only a small part of the first.
_FIRST_PROOF_BUDGET, _SECOND_PROOF_BUDGET = 300_000, 1_900_000
_BISECT_BUDGET, _FINAL_WIN_BUDGET = 12_000, 60_000
_TABLE_SLOTS = 1 << 22


def find_turning_point(stages: list[Stage], deal_analysis: Json) -> Json:
    """Find where a game became unwinnable, using all the cards, and return the API's JSON for it.

    This gives the last move after which a win is proved, and the first after which a loss is.
    """
    search = _Search(stages, deal_analysis)
    search.prove_losses(_FIRST_PROOF_BUDGET)
    search.bisect_wins(_BISECT_BUDGET)
    search.prove_losses(_SECOND_PROOF_BUDGET)
    if search.has_gap:
        search.try_to_win(search.last_win + 1, _FINAL_WIN_BUDGET)
    if search.last_win > 0 and search.winning_move is None:
        search.try_to_win(search.last_win, _FINAL_WIN_BUDGET)

    won, lost = search.last_win, search.first_loss
    lost_at = stages[lost].seq if lost < len(stages) else None
    return {
        "winnable_until": stages[won].seq if won >= 0 else None,
        "lost_at": lost_at,
        "ended_winnable": False if lost_at is not None else won == len(stages) - 1 or None,
        "losing_move": lost_at if won == lost - 1 >= 0 else None,
        "winning_move": search.winning_move,
    }


class _Search:
    """A search that narrows the gap between two stage indexes, `last_win` and `first_loss`."""

    def __init__(self, stages: list[Stage], deal_analysis: Json) -> None:
        self.positions = [stage.position for stage in stages]
        self.last_win, self.first_loss = -1, len(stages)
        self.winning_move: Move | None = None
        self._first_with_base = int(self.positions[0].base is None)
        self._lost = zeros(_TABLE_SLOTS)
        if deal_analysis["winnable"]:
            self._record_win(0, deal_analysis["line"])
        elif deal_analysis["winnable"] is False:
            self.first_loss = 0
        if self._first_with_base and (base := len(stages) > 1 and stages[1].move):
            if deal_analysis["bases"][base[:2]] == "win" and self.last_win < 1:
                self._record_win(1, [])
            elif deal_analysis["bases"][base[:2]] == "loss":
                self.first_loss = min(self.first_loss, 1)
        if self.positions[-1].is_won:
            self._record_win(len(stages) - 1, [])

    @property
    def has_gap(self) -> bool:
        return self.first_loss > max(self.last_win + 1, self._first_with_base)

    def prove_losses(self, budget: int) -> None:
        """Prove positions lost, last first, until one is winnable or `budget` is spent."""
        steps = zeros(beam.LONGEST_LINE)
        while self.has_gap:
            index, origin = self.first_loss - 1, self.positions[self._first_with_base]
            deal, state = pack_later(self.positions[index], origin)
            outcome, spent, count = exhaustive.search(deal, state, self._lost, budget, steps)
            budget -= spent
            if outcome == beam.UNKNOWN:
                return
            if outcome == beam.LOSS:
                self.first_loss = index
            else:
                count = beam.shorten(deal, state, steps, count)
                self._record_win(index, moves_of(self.positions[index], list(steps[:count])))

    def bisect_wins(self, budget: int) -> None:
        """Bisect for the game's latest position that can be won within a search `budget`."""
        too_hard = self.first_loss
        while too_hard > max(self.last_win + 1, self._first_with_base):
            middle = max((self.last_win + too_hard) // 2, self._first_with_base)
            if not self.try_to_win(middle, budget):
                too_hard = middle

    def try_to_win(self, index: int, budget: int) -> bool:
        """Solve the position at `index`, record the result, and return whether a win was found."""
        index = max(index, self._first_with_base)
        verdict = solve(self.positions[index], budget)
        if verdict.line is not None:
            self._record_win(index, verdict.line)
        elif verdict.outcome == "loss":
            self.first_loss = index
        return verdict.line is not None

    def _record_win(self, index: int, line: list[Move]) -> None:
        """Record that the moves in `line` win from the position at `index`.

        Later positions are winnable too, for as long as the player made those same moves.
        """
        for move in line:
            if self.positions[index + 1 : index + 2] != [rules.apply(self.positions[index], move)]:
                self.last_win, self.winning_move = index, move
                return
            index += 1
        self.last_win, self.winning_move = index, None

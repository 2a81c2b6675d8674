"""Choosing a hint: of the moves that are proved to win, the one that the review rates best."""

from games.engine import rules
from games.engine.moves import TRANSFERS, Move

from .budgets import DEFAULT_BUDGET
from .history import Stage
from .solve import solve
from .worth import REFINED_GAMES, ROUGH_GAMES, twins, worth_of

_BUDGET_FOR_OTHER_MOVES = DEFAULT_BUDGET // 3


def best_winning_move(stages: list[Stage], known_win: Move) -> Move:
    """Return the move to hint in the game's latest position: the best-rated one proved to win.

    `known_win` is a move that is already proved to win, so there is always one to return.
    """
    _, _, position, unseen = stages[-1]
    twin_of = twins(position)
    moves = sorted(set(twin_of.values()))
    if len(moves) == 1:
        return known_win
    games = (
        ROUGH_GAMES if position.base else REFINED_GAMES
    )  # The base is the most important choice.
    # Demon has unlimited redeals, and drawing may rate best all the way through the stock. So if
    # this position has come up before, prefer to move a card.
    has_gone_round = any(stage.position == position for stage in stages[:-1])

    def preference(move: Move) -> tuple[bool, float, bool]:
        chance = worth_of(position, unseen, move).play_up_to(games).percent
        return has_gone_round and move in TRANSFERS, chance, move == twin_of[known_win]

    def wins(move: Move) -> bool:
        if move == twin_of[known_win]:
            return True
        return solve(rules.apply(position, move), _BUDGET_FOR_OTHER_MOVES).outcome == "win"

    return next(filter(wins, sorted(moves, key=preference, reverse=True)))

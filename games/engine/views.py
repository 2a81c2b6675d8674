"""JSON representations of games, boards and deals. Only `layout_view` reveals hidden cards."""

from typing import Any, TypeAlias

from .cards import SUITS, Card, Pile
from .game import MAX_MOVES, GameState
from .moves import MOVES
from .position import Position
from .rules import sweep

Json: TypeAlias = dict[str, Any]

WASTE_CARDS_SHOWN = 3
_TO_FOUNDATIONS = frozenset(move for move in MOVES if move.endswith("-f"))


def game_view(game: GameState) -> Json:
    """Serialize a game as its own player sees it."""
    can_sweep = not _TO_FOUNDATIONS.isdisjoint(game.legal)
    return {
        "seq": game.seq,
        "status": game.status,
        "legal": game.legal,
        "sweep": sweep(game.position)[: MAX_MOVES - game.seq] if can_sweep else [],
        "can_undo": game.can_undo,
        "can_restart": game.can_restart,
        "board": board_view(game.position),
    }


def board_view(position: Position) -> Json:
    """Serialize the visible cards of a position, with only counts for the hidden ones."""
    variant, reserve, tableau, foundations, talon, turned, redeals_left = position
    return {
        "base": position.base,
        "reserve": [_top_only(reserve[0])] if variant.reserve_is_hidden else reserve,
        "tableau": tableau,
        "foundations": foundations + ((),) * (len(SUITS) - len(foundations)),
        "waste": talon[max(turned - WASTE_CARDS_SHOWN, 0) : turned],
        "waste_count": turned,
        "stock_count": len(talon) - turned,
        "redeals_left": redeals_left,
    }


def _top_only(pile: Pile) -> list[Card | None]:
    return [*[None] * (len(pile) - 1), *pile[-1:]]


def layout_view(opening: Position) -> Json:
    """Serialize every card of a deal, even hidden ones. Never use it on a deal that is secret."""
    layout = {
        "reserve": list(map(list, opening.reserve)),
        "tableau": list(map(list, opening.tableau)),
        "stock": list(opening.stock),
    }
    if opening.foundations:
        return layout | {"foundation": list(opening.foundations[0])}
    return layout

"""What may be shown of a game. Nothing here but `layout_view` depends on an unturned card."""

from typing import Any, TypeAlias

from .cards import HIDDEN, SUITS
from .game import MAX_MOVES, GameState
from .position import Position
from .rules import sweep

Json: TypeAlias = dict[str, Any]

WASTE_CARDS_SHOWN = 3


def game_view(game: GameState) -> Json:
    """A game as its own player sees it."""
    can_sweep = any(move.endswith("-f") for move in game.legal)
    return {
        "seq": game.seq,
        "status": game.status.value,
        "legal": game.legal,
        "sweep": sweep(game.position)[: MAX_MOVES - game.seq] if can_sweep else [],
        "can_undo": game.can_undo,
        "can_restart": game.can_restart,
        "board": board_view(game.position),
    }


def board_view(position: Position) -> Json:
    foundations, talon, turned = position.foundations, position.talon, position.turned
    return {
        "base": position.base,
        "reserve": [
            [None if card == HIDDEN else card for card in pile]
            for pile in position.with_reserve_as_seen().reserve
        ],
        "tableau": list(map(list, position.tableau)),
        "foundations": list(map(list, foundations + ((),) * (len(SUITS) - len(foundations)))),
        "waste": list(talon[max(turned - WASTE_CARDS_SHOWN, 0) : turned]),
        "waste_count": turned,
        "stock_count": len(talon) - turned,
        "redeals_left": position.redeals_left,
    }


def layout_view(opening: Position) -> Json:
    """Every card of a deal, the unturned ones too: for open deals only."""
    layout = {
        "reserve": list(map(list, opening.reserve)),
        "tableau": list(map(list, opening.tableau)),
        "stock": list(opening.stock),
    }
    if opening.foundations:
        return layout | {"foundation": list(opening.foundations[0])}
    return layout

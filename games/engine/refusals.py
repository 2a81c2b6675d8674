"""The reasons why a board move is illegal. They name only face-up cards."""

from .cards import NEXT_IN_SUIT, TAKES, Card, is_red, shift_rank
from .errors import Reason, reason
from .moves import DRAW, FANS, FOUNDATIONS, PILES, REDEAL, TRANSFERS, WASTE, Move
from .position import Position
from .rules import live_cards


def why_illegal(position: Position, move: Move) -> Reason:
    """Return the rule that a move breaks. The move must be an illegal one."""
    if position.base is None:
        return reason("no_base")
    if move == DRAW:
        return reason("empty_stock")
    if move == REDEAL:
        return _why_no_redeal(position)

    source, target = TRANSFERS[move]
    card = live_cards(position).get(source)
    if card is None:
        return _why_no_card(position, source)
    if target == FOUNDATIONS:
        return _why_not_on_foundation(position, position.base, card)
    if source == target:
        return reason("same_pile")
    return _why_not_on_pile(position, source, card, target)


def _why_no_redeal(position: Position) -> Reason:
    if position.redeals_left == 0:
        return reason("no_redeals_left")
    if position.stock:
        return reason("stock_not_empty")
    return reason("nothing_to_redeal")


def _why_no_card(position: Position, source: str) -> Reason:
    if source == WASTE:
        return reason("empty_waste")
    if source in PILES:
        return reason("empty_pile", number=source[1])
    if len(position.reserve) == len(FANS):
        return reason("empty_fan", number=source[1])
    return reason("empty_reserve") if source == FANS[0] else reason("one_reserve")


def _why_not_on_foundation(position: Position, base: str, card: Card) -> Reason:
    for pile in position.foundations:
        if pile[0][1] == card[1]:
            return reason("not_next_in_suit", wanted=NEXT_IN_SUIT[pile[-1]], card=card)
    return reason("not_base_rank", rank=base, card=card)


def _why_not_on_pile(position: Position, source: str, card: Card, target: str) -> Reason:
    onto = position.tableau[PILES.index(target)]
    if not onto:
        if source in PILES:
            return reason("pile_into_space")
        return reason("waste_into_space")

    top = onto[-1]
    rule = reason(
        "takes_black" if is_red(top) else "takes_red", card=top, rank=shift_rank(top[0], -1)
    )
    moved = position.tableau[PILES.index(source)] if source in PILES else (card,)
    if len(moved) == 1:
        return rule
    return reason("whole_pile", card=moved[0], also=None if TAKES[top] & set(moved) else rule)

"""Messages that tell a player why a board move is illegal. They name only face-up cards."""

from .cards import NEXT_IN_SUIT, TAKES, Card, card_name, is_red, rank_name, shift_rank
from .moves import DRAW, FANS, FOUNDATIONS, PILES, REDEAL, TRANSFERS, WASTE, Move
from .position import Position
from .rules import live_cards


def why_illegal(position: Position, move: Move) -> str:
    """Return a message naming the rule that a move breaks. The move must be an illegal one."""
    if position.base is None:
        return "Choose the base first: play the outer card of one of the fans to a foundation."
    if move == DRAW:
        return "The stock is empty, so there is no card to draw."
    if move == REDEAL:
        return _why_no_redeal(position)

    source, target = TRANSFERS[move]
    card = live_cards(position).get(source)
    if card is None:
        return _why_no_card(position, source)
    if target == FOUNDATIONS:
        return _why_not_on_foundation(position, position.base, card)
    if source == target:
        return "A pile cannot move onto itself."
    return _why_not_on_pile(position, source, card, target)


def _why_no_redeal(position: Position) -> str:
    if position.redeals_left == 0:
        return "You have used your one redeal."
    if position.stock:
        return "You can redeal only when the stock is empty."
    return "The waste is empty, so there is nothing to redeal."


def _why_no_card(position: Position, source: str) -> str:
    if source == WASTE:
        return "The waste is empty."
    if source in PILES:
        return f"Tableau pile {source[1]} is empty."
    if len(position.reserve) == len(FANS):
        return f"Fan {source[1]} is empty."
    return "The reserve is empty." if source == FANS[0] else "Demon has one reserve pile, r1."


def _why_not_on_foundation(position: Position, base: str, card: Card) -> str:
    for pile in position.foundations:
        if pile[0][1] == card[1]:
            wanted = card_name(NEXT_IN_SUIT[pile[-1]])
            return f"Foundations rise in suit: the {wanted} comes before the {card_name(card)}."
    return (
        f"A foundation starts with the base rank, {rank_name(base)}, "
        f"so the {card_name(card)} must wait."
    )


def _why_not_on_pile(position: Position, source: str, card: Card, target: str) -> str:
    onto = position.tableau[PILES.index(target)]
    if not onto:
        if source in PILES:
            return (
                "A space never takes a tableau pile: fill it from the reserve, or later the waste."
            )
        return "A space takes a waste card only once the whole reserve is empty."

    top = onto[-1]
    takes = f"{'black' if is_red(top) else 'red'} {rank_name(shift_rank(top[0], -1))}"
    rule = f"The {card_name(top)} takes only a {takes}: one rank lower, of the other colour."
    moved = position.tableau[PILES.index(source)] if source in PILES else (card,)
    if len(moved) == 1:
        return rule
    whole = f"Only a whole pile moves, and this one starts with the {card_name(moved[0])}."
    return whole if TAKES[top] & set(moved) else f"{whole} {rule}"

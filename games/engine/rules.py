"""The legal board moves and their effects. `refusals` explains the same rules to players."""

from .cards import NEXT_IN_SUIT, RANKS, SUITS, TAKES, Card, Pile
from .moves import DRAW, FANS, FOUNDATIONS, PILES, REDEAL, TRANSFERS, WASTE, Move
from .position import Position

_INDEX = {name: index for names in (FANS, PILES) for index, name in enumerate(names)}
_OF_RANK = {rank: [rank + suit for suit in SUITS] for rank in RANKS}


def legal_moves(position: Position) -> list[Move]:
    """Return every legal card move, draw and redeal, sorted. Undo, restart and stop are omitted."""
    _, reserve, tableau, foundations, talon, turned, redeals_left = position
    if not foundations:
        return [f"{fan}-f" for fan in FANS]
    wanted = wanted_on_foundations(foundations)

    # Maps each card that could move to a tableau pile to the name of its source.
    movable = {}
    for index, fan in enumerate(reserve):
        if fan:
            movable[fan[-1]] = FANS[index]
    fillers = [*movable.values()]
    if turned:
        movable[talon[turned - 1]] = WASTE
        fillers = fillers or [WASTE]
    moves = [f"{movable[card]}-f" for card in wanted if card in movable]
    for index, pile in enumerate(tableau):
        if pile:
            movable[pile[0]] = PILES[index]  # A pile moves whole, so its bottom card must fit.
            if pile[-1] in wanted:
                moves.append(f"{PILES[index]}-f")

    for index, pile in enumerate(tableau):
        if pile:
            for card in TAKES[pile[-1]]:
                if card in movable and card != pile[0]:
                    moves.append(f"{movable[card]}-{PILES[index]}")
        else:
            moves += [f"{source}-{PILES[index]}" for source in fillers]

    if turned < len(talon):
        moves.append(DRAW)
    elif turned and redeals_left != 0:
        moves.append(REDEAL)
    moves.sort()
    return moves


def live_cards(position: Position) -> dict[str, Card]:
    """Return the top card of each non-empty reserve, tableau and waste pile, by pile name."""
    return {name: pile[-1] for name, pile in _sources(position).items() if pile}


def wanted_on_foundations(foundations: tuple[Pile, ...]) -> list[Card]:
    """Return the cards that the foundations accept next. One foundation must have been started."""
    # Listing all four base cards is harmless: one that is on a foundation cannot be played again.
    wanted = [NEXT_IN_SUIT[pile[-1]] for pile in foundations]
    return wanted if len(wanted) == len(SUITS) else wanted + _OF_RANK[foundations[0][0][0]]


def _sources(position: Position) -> dict[str, Pile]:
    names = (*FANS[: len(position.reserve)], *PILES, WASTE)
    return dict(zip(names, (*position.reserve, *position.tableau, position.waste), strict=True))


def apply(position: Position, move: Move) -> Position:
    """Return the position after a move. The move must be legal, and this is not checked."""
    variant, reserve, tableau, foundations, talon, turned, redeals_left = position
    if move == DRAW:
        turned = min(turned + variant.cards_per_draw, len(talon))
    elif move == REDEAL:
        turned, redeals_left = 0, redeals_left and redeals_left - 1
    else:
        source, target = TRANSFERS[move]
        cards: Pile
        if source == WASTE:
            turned -= 1
            cards, talon = (talon[turned],), talon[:turned] + talon[turned + 1 :]
        elif source in FANS:
            cards, reserve = _take(reserve, _INDEX[source], 1)
        else:
            index = _INDEX[source]
            count = 1 if target == FOUNDATIONS else len(tableau[index])
            cards, tableau = _take(tableau, index, count)
            if variant.refills_spaces and not tableau[index] and reserve[0]:
                refill, reserve = _take(reserve, 0, 1)
                tableau = _put(tableau, index, refill)

        if target == FOUNDATIONS:
            foundations = _add_to_foundation(foundations, cards[0])
        else:
            tableau = _put(tableau, _INDEX[target], cards)
    return Position(variant, reserve, tableau, foundations, talon, turned, redeals_left)


def sweep(position: Position) -> list[Move]:
    """Return a series of moves that sends as many cards as possible to the foundations.

    Only cards that the player has already seen are moved.
    """
    if not position.foundations:
        return []
    piles = _sources(position.with_reserve_as_seen())
    live = {pile[-1]: name for name, pile in piles.items() if pile}
    wanted = wanted_on_foundations(position.foundations)
    ready = [card for card in wanted if card in live]
    moves: list[Move] = []

    def uncover(name: str, pile: Pile) -> None:
        piles[name] = pile
        if pile:
            live[pile[-1]] = name
            if pile[-1] in wanted and pile[-1] not in ready:
                ready.append(pile[-1])

    for card in ready:  # The list grows during the loop, as each move frees more cards.
        name, following = live.pop(card), NEXT_IN_SUIT[card]
        moves.append(f"{name}-f")
        wanted.append(following)
        if following in live and following not in ready:
            ready.append(following)
        uncover(name, piles[name][:-1])
        if position.variant.refills_spaces and name in PILES and not piles[name]:
            uncover(name, piles["r1"][-1:])
            uncover("r1", piles["r1"][:-1])
    return moves


def reveals_a_card(before: Position, after: Position) -> bool:
    """Return whether the move between two positions drew or uncovered a face-down card."""
    if after.turned > before.turned:
        return True
    return before.variant.reserve_is_hidden and 0 < len(after.reserve[0]) < len(before.reserve[0])


def _take(piles: tuple[Pile, ...], index: int, count: int) -> tuple[Pile, tuple[Pile, ...]]:
    """Remove the top `count` cards from one pile, and return them with the new piles."""
    pile = piles[index]
    return pile[-count:], (*piles[:index], pile[:-count], *piles[index + 1 :])


def _put(piles: tuple[Pile, ...], index: int, cards: Pile) -> tuple[Pile, ...]:
    return (*piles[:index], piles[index] + cards, *piles[index + 1 :])


def _add_to_foundation(foundations: tuple[Pile, ...], card: Card) -> tuple[Pile, ...]:
    for index, pile in enumerate(foundations):
        if pile[0][1] == card[1]:
            return _put(foundations, index, (card,))
    return (*foundations, (card,))

"""Which board moves are legal, and what each does. `refusals` puts the same rules in words."""

from .cards import NEXT_IN_SUIT, RANKS, SUITS, TAKES, Card, Pile
from .moves import DRAW, FANS, FOUNDATIONS, PILES, REDEAL, TRANSFERS, WASTE, Move
from .position import Position

_INDEX = {name: index for names in (FANS, PILES) for index, name in enumerate(names)}
_OF_RANK = {rank: [rank + suit for suit in SUITS] for rank in RANKS}


def legal_moves(position: Position) -> list[Move]:
    """Every legal board move, in alphabetical order."""
    if not position.foundations:
        return [f"{fan}-f" for fan in FANS]
    live = live_cards(position)
    wanted = wanted_on_foundations(position)
    moves = [f"{source}-f" for source, card in live.items() if card in wanted]

    # A pile goes to another pile whole, so there its bottom card is the one that counts.
    movable = {card: source for source, card in live.items() if source not in PILES}
    movable.update(
        {pile[0]: name for name, pile in zip(PILES, position.tableau, strict=True) if pile}
    )
    for target, pile in zip(PILES, position.tableau, strict=True):
        if pile:
            for card in TAKES[pile[-1]]:
                if card in movable and movable[card] != target:
                    moves.append(f"{movable[card]}-{target}")
        else:
            moves += [f"{source}-{target}" for source in _space_fillers(live)]

    if position.turned < len(position.talon):
        moves.append(DRAW)
    elif position.turned and position.redeals_left != 0:
        moves.append(REDEAL)
    moves.sort()
    return moves


def live_cards(position: Position) -> dict[str, Card]:
    """The top card of every source that has one, by the source's name."""
    live = {name: fan[-1] for name, fan in zip(FANS, position.reserve, strict=False) if fan}
    for name, pile in zip(PILES, position.tableau, strict=True):
        if pile:
            live[name] = pile[-1]
    if position.turned:
        live[WASTE] = position.talon[position.turned - 1]
    return live


def wanted_on_foundations(position: Position) -> list[Card]:
    """The cards that the foundations take next, once the base is chosen."""
    base = position.foundations[0][0][0]
    # A base card that is already up is never live, so listing all four does no harm.
    return [NEXT_IN_SUIT[pile[-1]] for pile in position.foundations] + _OF_RANK[base]


def _space_fillers(live: dict[str, Card]) -> list[str]:
    return [fan for fan in FANS if fan in live] or ([WASTE] if WASTE in live else [])


def apply(position: Position, move: Move) -> Position:
    """The position after a move that `legal_moves` has offered."""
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
            foundations = _found(foundations, cards[0])
        else:
            tableau = _put(tableau, _INDEX[target], cards)
    return Position(variant, reserve, tableau, foundations, talon, turned, redeals_left)


def sweep(position: Position) -> list[Move]:
    """Foundation moves that can be played in a row, using only cards already seen."""
    moves: list[Move] = []
    position = position.with_reserve_as_seen()
    while position.foundations:
        wanted = wanted_on_foundations(position)
        source = next((name for name, card in live_cards(position).items() if card in wanted), None)
        if source is None:
            break
        moves.append(f"{source}-f")
        position = apply(position, moves[-1])
    return moves


def reveals_a_card(before: Position, after: Position) -> bool:
    """Whether the move between two positions turned the stock or uncovered a reserve card."""
    if after.turned > before.turned:
        return True
    return before.variant.reserve_is_hidden and 0 < len(after.reserve[0]) < len(before.reserve[0])


def _take(piles: tuple[Pile, ...], index: int, count: int) -> tuple[Pile, tuple[Pile, ...]]:
    pile = piles[index]
    return pile[-count:], (*piles[:index], pile[:-count], *piles[index + 1 :])


def _put(piles: tuple[Pile, ...], index: int, cards: Pile) -> tuple[Pile, ...]:
    return (*piles[:index], piles[index] + cards, *piles[index + 1 :])


def _found(foundations: tuple[Pile, ...], card: Card) -> tuple[Pile, ...]:
    for index, pile in enumerate(foundations):
        if pile[0][1] == card[1]:
            return _put(foundations, index, (card,))
    return (*foundations, (card,))

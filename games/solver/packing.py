"""Conversions between the engine's positions and moves and the kernels' packed integers."""

from games.engine import rules
from games.engine.cards import RANKS, Card
from games.engine.moves import DRAW, FOUNDATIONS, PILES, REDEAL, TRANSFERS, Move
from games.engine.position import Position

from . import packed
from .compiled import Ints, array

_SUITS = "CSDH"  # by colour


def number(position: Position, card: Card) -> int:
    """Encode a card as the integer from 0 to 51 that the solver uses: rank * 4 + suit.

    Rank 0 is the foundations' first rank, which differs from game to game, so `position` is needed.
    """
    assert position.base is not None
    return (RANKS.index(card[0]) - RANKS.index(position.base)) % 13 * 4 + _SUITS.index(card[1])


def pack(position: Position) -> tuple[Ints, Ints]:
    """Encode a position as the solver's two integer arrays, and return them as (deal, state).

    `deal` holds the cards whose order never changes. A foundation must already have been started.
    """
    deal, state = [0] * packed.DEAL_SIZE, [0] * packed.SIZE
    deal[: len(position.talon)] = [number(position, card) for card in position.talon]
    deal[packed.IS_DEMON] = position.variant.refills_spaces
    for fan, cards in enumerate(position.reserve):
        first = packed.RESERVE_AT + 13 * fan
        deal[first : first + len(cards)] = [number(position, card) for card in cards]
        state[packed.RESERVE] |= len(cards) << 4 * fan
    for index, cards in enumerate(position.tableau):
        for card in cards:
            state[index] = packed.stack(state[index], packed.single(number(position, card)))
    for cards in position.foundations:
        state[packed.FOUNDED] |= len(cards) << 4 * _SUITS.index(cards[0][1])
    state[packed.TALON] = (1 << len(position.talon)) - 1
    state[packed.CLOCK] = position.turned + packed.REDEALT * (position.redeals_left == 0)
    return array(deal), array(state)


def pack_later(position: Position, origin: Position) -> tuple[Ints, Ints]:
    """Encode a position as `pack` does, but with the deal array of the earlier position `origin`.

    Searches from the two positions can then share a hash table.
    """
    (deal, _), (_, state) = pack(origin), pack(position)
    state[packed.TALON] = sum(1 << origin.talon.index(card) for card in position.talon)
    return deal, state


def step_of(position: Position, move: Move) -> int:
    """Encode a legal move between two piles as the solver's integer: card * 64 + target."""
    source, target = TRANSFERS[move]
    card = rules.live_cards(position)[source]
    if target == FOUNDATIONS:
        return number(position, card) * 64 + packed.UP
    if source in PILES:
        card = position.tableau[PILES.index(source)][0]
    onto = position.tableau[PILES.index(target)]
    return number(position, card) * 64 + (number(position, onto[-1]) if onto else packed.SPACE)


def moves_of(position: Position, steps: list[int]) -> list[Move]:
    """Convert a winning line of steps to moves, adding the draws and redeals between them.

    The moves are played through the engine, which checks that they are legal and that they win.
    """
    moves: list[Move] = []
    for step in steps:
        for _ in range(2 * len(position.talon) + 2):
            legal = rules.legal_moves(position)
            found = [
                move for move in legal if move in TRANSFERS and step_of(position, move) == step
            ]
            turning = [move for move in legal if move in (DRAW, REDEAL)]
            moves.append((found or turning)[0])
            position = rules.apply(position, moves[-1])
            if found:
                break
    if not position.is_won:
        raise AssertionError("the engine does not agree that the solver's line wins")
    return moves

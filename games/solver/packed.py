"""A second implementation of the rules, on packed integers for speed.

Tests check it against the engine.

A card is rank * 4 + suit, with ranks counted from the base and the red suits last. A step is a move
encoded as card * 64 + target, where the target is another card, UP (a foundation) or SPACE.

A deal is a constant array that holds the talon, four reserve piles of 13 slots each, and whether
the game is Demon. A state is SIZE consecutive integers in an array, starting at index `at`: the
four tableau piles, and then the fields below.
"""

from .compiled import Ints, compiled, wrapping_multiply

TALON = 4  # a bit for each card of the talon that has not been played
RESERVE = 5  # the size of each reserve pile, in four bits each
FOUNDED = 6  # the size of each suit's foundation, in four bits each
CLOCK = 7  # the size of the waste, plus REDEALT once the redeal is used
SIZE = 8
REDEALT = 64
WON = 0xDDDD  # the value of FOUNDED when all four foundations have 13 cards

RESERVE_AT, IS_DEMON, DEAL_SIZE = 36, 88, 89
UP, SPACE = 52, 53
MOST_STEPS = 200  # the limit from one state: 36 cards with four targets each, and a few more


# A tableau pile is one integer: its top card in bits 0-5, its length in bits 6-11, and from bit 12
# one bit for each card beneath. One bit is enough because a card's rank and colour follow from
# the card above it, which leaves only a choice of two suits.


@compiled
def length(pile: int) -> int:
    return pile >> 6 & 63


@compiled
def single(card: int) -> int:
    """Return a pile that holds only this card."""
    return card | 1 << 6


@compiled
def stack(below: int, above: int) -> int:
    """Return the pile made by putting one pile on another."""
    if below == 0:
        return above
    suits = ((below >> 12 << 1 | below & 1) << (length(above) - 1)) | above >> 12
    return suits << 12 | (length(below) + length(above)) << 6 | above & 63


@compiled
def card_at(pile: int, depth: int) -> int:
    top = pile & 63
    if depth == 0:
        return top
    return ((top >> 2) + depth) % 13 << 2 | (top & 2) ^ (depth & 1) << 1 | pile >> (11 + depth) & 1


@compiled
def _without_top(pile: int) -> int:
    if length(pile) == 1:
        return 0
    return pile >> 13 << 12 | (length(pile) - 1) << 6 | card_at(pile, 1)


@compiled
def cards_fitting_on(card: int) -> int:
    """Return a bitmask of the two cards that may be played on this one in the tableau."""
    return 3 << ((card + 48) % 52 & 62 ^ 2)


@compiled
def taken_by(pile: int) -> int:
    """Return a bitmask of the cards that may be played on a pile, or 0 if it is empty."""
    return cards_fitting_on(pile & 63) if pile else 0


@compiled
def count_bits(bits: int) -> int:
    bits -= bits >> 1 & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333)
    return wrapping_multiply((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F, 0x0101010101010101) >> 56


@compiled
def sum_nibbles(counts: int) -> int:
    return (counts & 15) + (counts >> 4 & 15) + (counts >> 8 & 15) + (counts >> 12)


@compiled
def copy(source: Ints, at: int, target: Ints, to: int) -> None:
    for field in range(SIZE):
        target[to + field] = source[at + field]


@compiled
def expand(
    deal: Ints, states: Ints, at: int, out: Ints, steps: Ints, count: int, looks_ahead: bool
) -> int:
    """Append each legal card move from a state to `steps`, and the resulting state to `out`.

    Both arrays already hold `count` items. Return their new count.

    A draw is not listed as a move. With `looks_ahead`, a move may include the draws that reach its
    card. That loses no win, because no other move depends on those draws.
    """
    founded, reserve, clock = states[at + FOUNDED], states[at + RESERVE], states[at + CLOCK]
    going_up, going_across, space = 0, 0, -1
    for index in range(4):
        going_up |= 1 << ((founded >> 4 * index & 15) * 4 + index)
        going_across |= taken_by(states[at + index])
        if space < 0 and states[at + index] == 0:
            space = index  # Spaces are interchangeable, so only the first is tried.

    for index in range(4):
        pile, first = states[at + index], count
        if pile and going_up >> (pile & 63) & 1:
            count = _add_foundation_step(states, at, out, steps, count, pile & 63)
            out[first * SIZE + index] = _without_top(pile)
        bottom = card_at(pile, length(pile) - 1) if pile else 0
        if pile and going_across >> bottom & 1:
            before = count
            count = _add_tableau_steps(states, at, out, steps, count, pile, bottom, index, -1)
            for made in range(before, count):
                out[made * SIZE + index] = 0
        for made in range(first, count):
            if deal[IS_DEMON] and reserve and out[made * SIZE + index] == 0:
                out[made * SIZE + index] = single(deal[RESERVE_AT + reserve - 1])
                out[made * SIZE + RESERVE] -= 1

    for fan in range(4):
        size, first = reserve >> 4 * fan & 15, count
        if size:
            card = deal[RESERVE_AT + 13 * fan + size - 1]
            if going_up >> card & 1:
                count = _add_foundation_step(states, at, out, steps, count, card)
            if space >= 0 or going_across >> card & 1:
                count = _add_tableau_steps(
                    states, at, out, steps, count, single(card), card, -1, space
                )
            for made in range(first, count):
                out[made * SIZE + RESERVE] -= 1 << 4 * fan

    space = -1 if reserve else space
    wanted = -1 if space >= 0 else going_up | going_across
    talon, place = states[at + TALON], 0
    for bit in range(36):
        if talon >> bit & 1:
            place += 1
            card, first = deal[bit], count
            if not wanted >> card & 1:
                continue
            after = _clock_at(deal, clock, place, talon >> bit == 1)
            if after < 0 or not (looks_ahead or place == clock % REDEALT):
                continue
            if going_up >> card & 1:
                count = _add_foundation_step(states, at, out, steps, count, card)
            count = _add_tableau_steps(states, at, out, steps, count, single(card), card, -1, space)
            for made in range(first, count):
                out[made * SIZE + TALON] ^= 1 << bit
                out[made * SIZE + CLOCK] = after - 1
    return count


@compiled
def _clock_at(deal: Ints, clock: int, place: int, is_last: bool) -> int:
    """Return the state's CLOCK (draw counter) when a card next tops the waste, or -1 if never.

    `place` is the card's position among the waste and stock cards, counted from 1.
    """
    turned = clock % REDEALT
    if deal[IS_DEMON]:
        in_step = place % 3 == 0 or (place >= turned and (place - turned) % 3 == 0)
        return place if in_step or is_last else -1
    if place >= turned:
        return clock - turned + place
    return REDEALT + place if clock < REDEALT else -1


@compiled
def _add_foundation_step(
    states: Ints, at: int, out: Ints, steps: Ints, count: int, card: int
) -> int:
    copy(states, at, out, count * SIZE)
    out[count * SIZE + FOUNDED] += 1 << 4 * (card & 3)
    steps[count] = card * 64 + UP
    return count + 1


@compiled
def _add_tableau_steps(
    states: Ints,
    at: int,
    out: Ints,
    steps: Ints,
    count: int,
    cards: int,
    bottom: int,
    source: int,
    space: int,
) -> int:
    for index in range(4):
        pile = states[at + index]
        if index == space or (index != source and taken_by(pile) >> bottom & 1):
            copy(states, at, out, count * SIZE)
            out[count * SIZE + index] = stack(pile, cards)
            steps[count] = bottom * 64 + (pile & 63 if pile else SPACE)
            count += 1
    return count

"""Beam search for a winning line.

Every step is irreversible, so a search that drops no state is exhaustive and can prove a loss.
"""

from .compiled import LARGEST, Ints, compiled, zeros
from .hashing import covers, entry_of, mix, remix, slot_of
from .packed import (
    CLOCK,
    FOUNDED,
    MOST_STEPS,
    REDEALT,
    RESERVE,
    RESERVE_AT,
    SIZE,
    TALON,
    WON,
    copy,
    count_bits,
    expand,
    length,
    sum_nibbles,
)
from .pruning import lower_in_suit

WIN, LOSS, UNKNOWN = 1, 0, -1
LONGEST_LINE = 160  # in steps: two for each card, plus the moves of whole piles

_PLACE_SPAN, _PLACES = 4, 8

# The weights of `_cost`, fitted by hill climbing on deals that no benchmark uses.
_CARD_NOT_UP = 50
_IN_RESERVE = 31
_IN_TALON = 12
_IN_FIRST_WASTE = 91
_REDEAL_SPENT = 3926
_IN_LAST_WASTE = 83
_PILE = 48
_PILE_PAST_BASE = 255
_PILE_LOWNESS = 0
_PAST_BASE_DEPTH = 0
_RESERVE_LOWNESS = 0
_TALON_LOWNESS = 3
_STAYING = 16
_BLOCKING_LATER = 0
_BLOCKING_NOW = 96
_ON_LOWER_CARD = 0


@compiled
def search(
    deal: Ints, start: Ints, width: int, budget: int, line: Ints, bias_seed: int
) -> tuple[int, int, int]:
    """Search for a win from `start`, keeping at most `width` states at each depth.

    Return (WIN, LOSS or UNKNOWN, the number of positions expanded, the length of the win). The
    winning moves are written to `line`. A nonzero `bias_seed` changes which states are preferred.
    """
    budget = min(budget, width * LONGEST_LINE)
    slots = 1024
    while 2 * slots < 3 * budget:
        slots *= 2
    seen, history = zeros(slots), zeros(budget + 1)  # A history entry is parent << 12 | step.
    capacity = 12 * width + MOST_STEPS
    layer, children = zeros(width * SIZE), zeros(capacity * SIZE)
    steps, parents, order = zeros(capacity), zeros(capacity), zeros(capacity)
    copy(start, 0, layer, 0)
    first, size, is_complete = 0, 1, True  # The layer is history[first : first + size].

    while size:
        count = 0
        for index in range(size):
            if layer[index * SIZE + FOUNDED] == WON:
                return WIN, first + index, _trace(history, first + index, line)
            if count + MOST_STEPS > capacity:
                is_complete = False
                break
            before = count
            count = expand(deal, layer, index * SIZE, children, steps, count, True)
            for child in range(before, count):
                parents[child] = first + index

        _sort_by_cost(deal, children, count, order, bias_seed)
        first, size = first + size, 0
        # The cheapest states tend to be at one place in the stock, and to fail together. So a first
        # pass limits each place to a share of the beam, and a second pass fills what is left.
        shares = zeros(2 * REDEALT)
        for rank in range(2 * count):
            child = order[rank % count]
            place = children[child * SIZE + CLOCK] // _PLACE_SPAN if child >= 0 else 0
            if child < 0 or (rank < count and shares[place] * _PLACES > width):
                continue
            order[rank % count] = -1
            if _is_new(deal, children, child * SIZE, seen):
                if first + size >= budget:
                    return UNKNOWN, first, 0
                if size == width:
                    is_complete = False
                    break
                copy(children, child * SIZE, layer, size * SIZE)
                history[first + size] = parents[child] << 12 | steps[child]
                shares[place] += 1
                size += 1
    return LOSS if is_complete else UNKNOWN, first, 0


@compiled
def _cost(deal: Ints, states: Ints, at: int) -> int:
    """Estimate how far a state is from a win. The estimate only orders the search."""
    clock, talon, reserve = states[at + CLOCK], states[at + TALON], states[at + RESERVE]
    cost = _CARD_NOT_UP * (52 - sum_nibbles(states[at + FOUNDED])) + _IN_RESERVE * sum_nibbles(
        reserve
    )
    cost += _IN_TALON * count_bits(talon)
    cost += (
        _IN_FIRST_WASTE * clock
        if clock < REDEALT
        else _REDEAL_SPENT + _IN_LAST_WASTE * (clock - REDEALT)
    )
    for index in range(4):
        pile = states[at + index]
        if pile:
            cost += _PILE + _PILE_LOWNESS * (12 - (pile & 63) // 4)
            if (pile & 63) // 4 + length(pile) > 13:  # The pile buries a card of the base rank.
                cost += _PILE_PAST_BASE + _PAST_BASE_DEPTH * (13 - (pile & 63) // 4)
        for depth in range(reserve >> 4 * index & 15):
            cost += _RESERVE_LOWNESS * (12 - deal[RESERVE_AT + 13 * index + depth] // 4)

    # In the last pass, a card stays in the waste if a lower card of its suit is still to be drawn.
    # Such a card is blocking if it covers a lower card of its suit that also stays.
    in_waste = clock - REDEALT if clock >= REDEALT else 0
    later, staying, place = 0, 0, count_bits(talon)
    for bit in range(35, -1, -1):
        if talon >> bit & 1:
            card = deal[bit]
            if place <= in_waste or later & lower_in_suit(card):
                staying |= 1 << bit
            later, place = later | 1 << card, place - 1
            cost += _TALON_LOWNESS * (12 - card // 4)
    beneath = 0
    for bit in range(36):
        if staying >> bit & 1:
            card = deal[bit]
            cost += _STAYING
            if beneath & lower_in_suit(card):
                cost += _BLOCKING_LATER if clock < REDEALT else _BLOCKING_NOW
            cost += _ON_LOWER_CARD * count_bits(beneath & (1 << (card & 60)) - 1)
            beneath |= 1 << card
    return int(cost // 8)


@compiled
def _random_bias(states: Ints, at: int, bias_seed: int) -> int:
    """Return a pseudo-random extra cost for a state, so that each new search tries other moves.

    The cost depends on the reserve, foundations, stock and waste, and on whether the redeal is
    used.
    """
    cost = (
        remix(bias_seed, states[at + RESERVE] * 977) % 48
        + remix(bias_seed, states[at + FOUNDED]) % 16
    )
    cost += remix(bias_seed, states[at + TALON]) % 16
    return int(cost + (mix(bias_seed) % 480 if states[at + CLOCK] < REDEALT else 0))


@compiled
def _sort_by_cost(deal: Ints, states: Ints, count: int, order: Ints, bias_seed: int) -> None:
    """Fill `order` with the indexes of the states, cheapest first, using a counting sort."""
    costs, lowest, highest = zeros(count), LARGEST, 0
    for index in range(count):
        costs[index] = _cost(deal, states, index * SIZE)
        if bias_seed:
            costs[index] += _random_bias(states, index * SIZE, bias_seed)
        lowest, highest = min(lowest, costs[index]), max(highest, costs[index])
    starts = zeros(max(highest - lowest, 0) + 2)
    for index in range(count):
        starts[costs[index] - lowest + 1] += 1
    for cost in range(1, len(starts)):
        starts[cost] += starts[cost - 1]
    for index in range(count):
        order[starts[costs[index] - lowest]] = index
        starts[costs[index] - lowest] += 1


@compiled
def _is_new(deal: Ints, states: Ints, at: int, seen: Ints) -> bool:
    """Add a state to the hash table `seen` if it is new, and return whether it was.

    A state is not new if the same layout has been seen with as many draws left, or more.
    """
    entry = entry_of(deal, states, at)
    slot = slot_of(seen, entry)
    if covers(seen[slot], entry):
        return False
    seen[slot] = entry
    return True


@compiled
def _trace(history: Ints, node: int, line: Ints) -> int:
    """Fill `line` with the moves that reached `node`, and return how many there are.

    `history` holds each node's parent, and the move that led from it.
    """
    count, ancestor = 0, node
    while ancestor:
        count, ancestor = count + 1, history[ancestor] >> 12
    for index in range(count - 1, -1, -1):
        line[index], node = history[node] & 4095, history[node] >> 12
    return count


@compiled
def shorten(deal: Ints, start: Ints, line: Ints, count: int) -> int:
    """Remove each unnecessary step from a winning line, in place, and return its new length."""
    state, children, steps = zeros(SIZE), zeros(MOST_STEPS * SIZE), zeros(MOST_STEPS)
    for dropped in range(count - 1, -1, -1):
        copy(start, 0, state, 0)
        for index in range(count):
            if index != dropped and not _apply_step(deal, state, line[index], children, steps):
                break
        if state[FOUNDED] == WON:
            count -= 1
            for index in range(dropped, count):
                line[index] = line[index + 1]
    return count


@compiled
def _apply_step(deal: Ints, state: Ints, step: int, children: Ints, steps: Ints) -> bool:
    """Apply a step to `state` in place. Return False if the step is not legal there."""
    for child in range(expand(deal, state, 0, children, steps, 0, True)):
        if steps[child] == step:
            copy(children, child * SIZE, state, 0)
            return True
    return False

"""Depth-first search, which is better than a beam search at proving a loss.

It records each lost state in a table. Searches of the same deal can share the table, so a search
that ran out of budget skips what it has already proved when it is run again.
"""

from .beam import LONGEST_LINE, LOSS, UNKNOWN, WIN
from .compiled import Ints, compiled, zeros
from .hashing import covers, entry_of, slot_of
from .packed import CLOCK, FOUNDED, IS_DEMON, MOST_STEPS, SIZE, TALON, UP, WON, copy, expand
from .pruning import is_deadlocked, safe_cards


@compiled
def search(deal: Ints, start: Ints, lost: Ints, budget: int, line: Ints) -> tuple[int, int, int]:
    """Search depth first for a win from `start`, adding states proved lost to the table `lost`.

    Return (WIN, LOSS or UNKNOWN, the number of positions expanded, the length of the win). The
    winning moves are written to `line`. Each position expanded may take a slot of `lost`, which
    must never fill up.
    """
    capacity = LONGEST_LINE * MOST_STEPS // 4
    states, steps, order = zeros(capacity * SIZE), zeros(capacity), zeros(capacity)
    # For each depth, keep its state's table entry and the range of `order` that is still to try.
    entries, nexts, ends = zeros(LONGEST_LINE), zeros(LONGEST_LINE), zeros(LONGEST_LINE)
    tops = zeros(LONGEST_LINE)  # the first free index of `states`, for each depth
    copy(start, 0, states, 0)
    depth, spent, ends[0], tops[0] = 0, 0, 1, 1

    while True:
        if nexts[depth] == ends[depth]:
            if depth == 0:
                return LOSS, spent, 0
            lost[slot_of(lost, entries[depth])] = entries[depth]
            depth -= 1
            continue
        node = order[nexts[depth]]
        nexts[depth] += 1
        if states[node * SIZE + FOUNDED] == WON:
            for index in range(depth):
                line[index] = steps[order[nexts[index + 1] - 1]]
            return WIN, spent, depth
        entry = entry_of(deal, states, node * SIZE)
        if covers(lost[slot_of(lost, entry)], entry):
            continue
        if steps[node] & 63 != UP and is_deadlocked(states, node * SIZE):
            continue
        first = tops[depth]
        if spent == budget or first + MOST_STEPS > capacity:
            return UNKNOWN, spent, 0
        spent, depth = spent + 1, depth + 1
        tops[depth] = expand(deal, states, node * SIZE, states, steps, first, True)
        entries[depth], nexts[depth] = entry, first
        ends[depth] = _order_children(deal, states, node * SIZE, steps, first, tops[depth], order)


@compiled
def _order_children(
    deal: Ints, states: Ints, at: int, steps: Ints, first: int, last: int, order: Ints
) -> int:
    """Choose which of the child states `first` to `last` are worth searching, and in what order.

    Write their indexes to `order`, starting at `first`, and return the index after the last one.
    """
    safe, clock = safe_cards(states, at), states[at + CLOCK]
    stop, stop_clock = -1, 999
    for child in range(first, last):
        if steps[child] & 63 == UP and safe >> (steps[child] >> 6) & 1:
            after = states[child * SIZE + CLOCK]
            is_drawn = states[child * SIZE + TALON] != states[at + TALON]
            if is_drawn and deal[IS_DEMON]:
                continue  # Taking it changes which cards later draws of three show.
            if not is_drawn or after < clock:
                order[first] = child
                return first + 1
            if after < stop_clock:  # Nothing is gained by drawing past a safe card.
                stop, stop_clock = child, after

    # Sort by place in the stock, earliest first, so that each table entry covers the later ones.
    end = first
    for child in range(first, last):
        after = states[child * SIZE + CLOCK]
        is_drawn = states[child * SIZE + TALON] != states[at + TALON]
        if is_drawn and after >= stop_clock and child != stop:
            continue
        place = end
        while place > first and states[order[place - 1] * SIZE + CLOCK] > after:
            order[place], place = order[place - 1], place - 1
        order[place], end = child, end + 1
    return end

"""Hash functions, which also serve as random number generators, and hash tables of states.

A table is an array whose length is a power of two. An entry holds a 55-bit hash of a state's cards,
and in its low 7 bits the state's place in the stock.
"""

from .compiled import Ints, compiled, wrapping_add, wrapping_multiply
from .packed import CLOCK, IS_DEMON, RESERVE, TALON, count_bits


@compiled
def mix(value: int) -> int:
    value = wrapping_multiply(value ^ value >> 31, 0x7FB5D329728EA185)
    value = wrapping_multiply(value ^ value >> 27, 0x1DADEF4BC2DD44D5)
    return value ^ value >> 33


@compiled
def remix(value: int, more: int) -> int:
    return mix(wrapping_add(value, more))


@compiled
def entry_of(deal: Ints, states: Ints, at: int) -> int:
    """Return a state's hash table entry: a hash of its cards, with how far it is in the stock."""
    clock, talon = states[at + CLOCK], states[at + TALON]
    key = talon << 16 | states[at + RESERVE]
    if deal[IS_DEMON]:
        # Redeals are unlimited, so the place matters only if a redeal would not lead back to it.
        if clock % 3 and clock != count_bits(talon):
            key |= clock << 52
        clock = 0
    key = mix(key + 1)
    for index in range(4):  # Adding the piles' hashes makes their order irrelevant.
        key = wrapping_add(key, mix(mix(states[at + index])))
    return int((mix(key) | 128) >> 7 << 7 | clock)


@compiled
def slot_of(table: Ints, entry: int) -> int:
    """Return the index in `table` of the entry with the same card layout, or else a free index."""
    slot = entry >> 8 & (len(table) - 1)
    while table[slot] and table[slot] >> 7 != entry >> 7:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@compiled
def covers(stored: int, entry: int) -> bool:
    """Return whether `entry` need not be searched, given a `stored` entry for the same layout.

    That is so if `stored` is no further through the stock, since drawing leads from it to `entry`.
    """
    return stored != 0 and stored & 127 <= entry & 127

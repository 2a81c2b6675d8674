"""Hashes, which serve as random numbers too, and tables of states.

A table is an array whose length is a power of two. An entry is 55 bits of a hash of a state's
cards, and below them its place in the stock.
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
    clock, talon = states[at + CLOCK], states[at + TALON]
    key = talon << 16 | states[at + RESERVE]
    if deal[IS_DEMON]:  # its stock goes round, and only being out of step with the threes matters
        if clock % 3 and clock != count_bits(talon):
            key |= clock << 52
        clock = 0
    key = mix(key + 1)
    for index in range(4):
        key = wrapping_add(key, mix(mix(states[at + index])))  # a sum: the piles' order is nothing
    return int((mix(key) | 128) >> 7 << 7 | clock)


@compiled
def slot_of(table: Ints, entry: int) -> int:
    """Where the table has these cards, or has room for them."""
    slot = entry >> 8 & (len(table) - 1)
    while table[slot] and table[slot] >> 7 != entry >> 7:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@compiled
def covers(stored: int, entry: int) -> bool:
    """Whether a slot's entry stands for this one: drawing leads from it to any later place."""
    return stored != 0 and stored & 127 <= entry & 127

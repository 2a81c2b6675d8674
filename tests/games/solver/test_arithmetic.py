"""Compiled, the solver must reckon exactly as plain Python does."""

import random

from games.solver import beam, packed

LARGEST = 2**63 - 1
_chance = random.Random(1)
VALUES = [0, 1, LARGEST, *(_chance.getrandbits(63) for _ in range(1000))]


def plain_mix(value):
    value = (value ^ value >> 31) * 0x7FB5D329728EA185 & LARGEST
    value = (value ^ value >> 27) * 0x1DADEF4BC2DD44D5 & LARGEST
    return value ^ value >> 33


def test_mixing_never_overflows():
    assert [beam.mix(value) for value in VALUES] == [plain_mix(value) for value in VALUES]
    remixed = [plain_mix(value + LARGEST & LARGEST) for value in VALUES]
    assert [beam.remix(value, LARGEST) for value in VALUES] == remixed


def test_bits_are_counted():
    assert [packed.count_bits(value) for value in VALUES] == [value.bit_count() for value in VALUES]

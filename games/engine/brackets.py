"""A knockout's bracket, which follows from its seeding and its matches' winners."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

Slot = tuple[int, int]  # a match's round and its position in that round, both from 1


def count_rounds(entrants: int) -> int:
    return max(entrants - 1, 0).bit_length()


def seed_order(entrants: int) -> list[int]:
    """List the seeds from the top of the bracket down, so that the best two can meet only last.

    A seed above `entrants` is an empty place, and gives its neighbour a bye.
    """
    order = [1]
    for _ in range(count_rounds(entrants)):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def bracket(seeded: Sequence[str], winners: Mapping[Slot, str]) -> dict[Slot, tuple[str, ...]]:
    """Return the players of each match that is known so far, with the better seed first.

    A bye has one player. `seeded` has the best seed first, and `winners` need not list byes.
    """
    seeds = {player: seed for seed, player in enumerate(seeded)}
    places: list[str | None] = [
        seeded[seed - 1] if seed <= len(seeded) else None for seed in seed_order(len(seeded))
    ]
    matches = {}
    for number in range(1, count_rounds(len(seeded)) + 1):
        pairs, places = zip(places[::2], places[1::2], strict=True), []
        for position, pair in enumerate(pairs, 1):
            players = tuple(sorted(filter(None, pair), key=seeds.__getitem__))
            is_bye = number == 1 and len(players) == 1
            if is_bye or len(players) == 2:
                matches[number, position] = players
            places.append(players[0] if is_bye else winners.get((number, position)))
    return matches


def race_winner(players: Sequence[str], places: Mapping[str, int]) -> str:
    """Return who won a race of a match. A tie goes to the first player, the better seed."""
    return min(players, key=places.__getitem__)


def match_winner(race_winners: Iterable[str], best_of: int) -> str | None:
    """Return the first player to have won most of `best_of` races, or None if nobody has."""
    wins = Counter[str]()
    for winner in race_winners:
        wins[winner] += 1
        if wins[winner] > best_of // 2:
            return winner
    return None

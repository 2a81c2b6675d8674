"""The tables of seasons and tournaments. The server and `duchess verify` both use these."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from .standings import points, ranks


class Total(NamedTuple):
    points: int = 0
    cards: int = 0  # They break a tie on points.


class Round(NamedTuple):
    results: Sequence[tuple[str, int, int]]  # each a player, their place and their cards
    absent: int


def table(totals: Mapping[str, Total]) -> list[tuple[int, str]]:
    """Return (place, player) for each player, best first. Equal totals share a place."""
    places = ranks([(-total.points, -total.cards) for total in totals.values()])
    return sorted(zip(places, totals, strict=True), key=lambda row: row[0])


def night_totals(rounds: Iterable[Round], without: Collection[str] = ()) -> dict[str, Total]:
    """Score a night as a series is scored. The players in `without` are left off afterwards."""
    scores = defaultdict(list)
    for results, absent in rounds:
        won = points([place for _, place, _ in results], absent)
        for (player, _, cards), each in zip(results, won, strict=True):
            scores[player].append(Total(each, cards))
    return {player: add_up(own) for player, own in scores.items() if player not in without}


def best_nights(
    nights: Mapping[int, Mapping[str, Total]], best_of: int | None
) -> dict[str, dict[int, Total]]:
    """Return the nights that count for each player, by number. With no `best_of`, all do."""
    played: dict[str, list[tuple[int, Total]]] = defaultdict(list)
    for number, totals in nights.items():
        for player, total in totals.items():
            played[player].append((number, total))
    return {
        player: dict(sorted(own, key=lambda night: night[1], reverse=True)[:best_of])
        for player, own in played.items()
    }


def season_totals(
    nights: Mapping[int, Mapping[str, Total]], best_of: int | None
) -> dict[str, Total]:
    return {player: add_up(own.values()) for player, own in best_nights(nights, best_of).items()}


def add_up(totals: Collection[Total]) -> Total:
    return Total(sum(each.points for each in totals), sum(each.cards for each in totals))

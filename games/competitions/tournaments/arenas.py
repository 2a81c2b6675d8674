"""Pairing an arena's players, and scoring its races. Callers hold the tournament's lock."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Max

from games import clock
from games.engine import arenas
from games.models import Block, Race

from . import notices
from .legs import absentees
from .models import Entry, Leg, Match, Tournament

# Hundreds of race pages that load together would use up their players' time to be ready.
_AT_ONCE, _GAP = 20, timedelta(milliseconds=200)


def settle(tournament: Tournament, match: Match, leg: Leg | None) -> None:
    """Score the race that has just ended. With none, give up a match that cannot be played."""
    entries = list(tournament.entries.filter(user__in=match.players).select_related("user"))
    are_playing = all(
        each.status == each.Status.PLAYING and each.user.is_active for each in entries
    )
    is_playable = are_playing and not tournament.is_closing
    if leg is None and is_playable:
        return
    match.outcome = Match.Outcome.MISSED
    if leg and leg.race.status == Race.Status.FINISHED:
        _score(match, leg, entries)
    elif leg and is_playable:
        _pause(tournament, entries, absentees(leg.race, match.players), leg.race)
    for entry in entries:
        entry.waiting_since = clock.now()
        entry.save()
    match.save()
    tournament.has_news = True


def add_matches(tournament: Tournament) -> bool:
    """Pair the players who are waiting. Return whether the arena is over."""
    if tournament.is_closing:
        return not tournament.matches.filter(outcome="").exists()
    if pairs := _pairs(tournament):
        number = 1 + tournament.matches.aggregate(last=Max("round", default=0))["last"]
        Match.objects.bulk_create(
            Match(
                tournament=tournament,
                round=number,
                position=at,
                first_id=one,
                second_id=other,
                not_before=_turn_of(at),
            )
            for at, (one, other) in enumerate(pairs, 1)
        )
        paired = [player for pair in pairs for player in pair]
        tournament.entries.filter(user__in=paired).update(waiting_since=None)
        tournament.has_news = True
    return False


def _turn_of(position: int) -> datetime | None:
    return clock.now() + (position - _AT_ONCE) * _GAP if position > _AT_ONCE else None


def _pairs(tournament: Tournament) -> list[arenas.Pair]:
    playing = tournament.entries.filter(status=Entry.Status.PLAYING, user__is_active=True)
    unpaired = playing.exclude(waiting_since=None).order_by("waiting_since", "id")
    last_opponents = dict(unpaired.values_list("user", "last_opponent"))
    if len(last_opponents) < 2:
        return []
    in_order = playing.order_by("-points", "-cards", "id").values_list("user", flat=True)
    ranks = {player: rank for rank, player in enumerate(in_order)}
    waiting = [player for player in last_opponents if player in ranks]
    players = playing.values("user")
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    apart = {frozenset(pair) for pair in blocks.values_list("blocker", "blocked")}
    barred = Counter(player for pair in apart for player in pair)
    # Someone with only one possible opponent may meet them again.
    apart |= {
        frozenset(pair)
        for pair in last_opponents.items()
        if all(len(ranks) - barred[player] > 2 for player in pair)
    }
    return arenas.pair_up(waiting, ranks, lambda *pair: frozenset(pair) not in apart)


def _score(match: Match, leg: Leg, entries: list[Entry]) -> None:
    games = {game.user_id: game for game in leg.race.games.all()}
    winner = arenas.race_winner({player: game.place or 0 for player, game in games.items()})
    match.outcome, match.winner_id, leg.winner_id = Match.Outcome.PLAYED, winner, winner
    leg.save(update_fields=["winner"])
    for entry, opponent in zip(entries, reversed(entries), strict=True):
        score = entry.score.after(entry.user_id == winner, games[entry.user_id].best)
        entry.points, entry.cards, entry.streak = score
        entry.last_opponent_id = opponent.user_id


def _pause(tournament: Tournament, entries: list[Entry], absent: list[str], race: Race) -> None:
    for entry in entries:
        if entry.user_id in absent:
            entry.status = Entry.Status.PAUSED
    unready = race.games.filter(user__in=absent).values_list("user", flat=True)
    notices.notify_users(notices.PAUSED, tournament, unready)

"""A tournament's part of a bundle. docs/replays.md has the format."""

from collections import defaultdict

from games.accounts.selectors import user_views
from games.engine.views import Json
from games.models import Race

from .locking import lock_tournament
from .models import Leg, Match
from .selectors import entries_of, is_in_table, table_of


def tournament_record(tournament_id: str) -> Json:
    """Describe what has been decided so far. The lock makes the table agree with the matches."""
    with lock_tournament(tournament_id) as tournament:
        entries = entries_of(tournament)
        legs = Leg.objects.filter(match__tournament=tournament, is_settled=True)
        played = legs.filter(race__status=Race.Status.FINISHED).order_by("number")
        races = defaultdict(list)
        for match_id, race_id in played.values_list("match", "race"):
            races[match_id].append(race_id)
        matches = list(tournament.matches.order_by("round", "position"))
    return {
        "kind": str(tournament.format),
        "id": tournament.id,
        "name": tournament.name,
        "status": str(tournament.status),
        "best_of": tournament.best_of,
        "players": list(user_views(entry.user for entry in entries).values()),
        "excluded": [entry.user_id for entry in entries if not is_in_table(entry)],
        "matches": [
            {
                "round": match.round,
                "position": match.position,
                "players": match.players,
                "races": races[match.pk],
                "winner": match.winner_id,
                "walkover": match.outcome == Match.Outcome.WALKOVER,
            }
            for match in matches
            if races[match.pk] or not tournament.is_arena
        ],
        "standings": [
            {"place": place, "user": entry.user_id, "points": entry.points}
            for place, entry in table_of(entries)
        ],
    }

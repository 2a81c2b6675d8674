"""Seeding a knockout from a season's table."""

from games.competitions.clubs.selectors import members_of
from games.competitions.tournaments.entries import seat_entrants
from games.competitions.tournaments.locking import lock_tournament
from games.competitions.tournaments.models import Entry, Tournament
from games.engine.views import Json

from .models import Night, Season
from .selectors import results_of, standings_of


def leaders(season: Season, standings: list[Json] | None = None) -> list[str]:
    """List the current members in the table's order. Of any who tie, the older member is first."""
    rows = standings_of(season, results_of(season)) if standings is None else standings
    places = {row["user"]["id"]: row["place"] for row in rows}
    members = members_of(season.club).filter(user__in=places).values_list("user", flat=True)
    return sorted(members, key=places.__getitem__)


def seat_finalists(season: Season, final: Tournament) -> None:
    """Give a locked final's seats to the top of the table, passing over any who declined theirs."""
    entries = final.entries.exclude(status=Entry.Status.PLAYING)
    declined = set(entries.values_list("user", flat=True))
    seat_entrants(
        final, [each for each in leaders(season) if each not in declined][: season.final_size]
    )


def seat_finalists_if_over(season: Season) -> None:
    """Once no night is to come, tell the finalists. The seats are settled again at the start."""
    if season.final_id and not season.nights.filter(status__in=Night.TO_COME).exists():
        with lock_tournament(season.final_id) as final:
            if final.status == Tournament.Status.WAITING:
                seat_finalists(season, final)

"""A season as a spreadsheet, a calendar feed, and its part of a bundle."""

from datetime import timedelta

from django.utils.translation import gettext

from games.competitions.tournaments.bundles import tournament_record
from games.competitions.tournaments.models import Tournament
from games.engine.brackets import count_rounds
from games.engine.views import Json
from games.infra.times import calendar_event, calendar_file
from games.modes.series.spreadsheets import table_csv

from .models import Night, Season
from .selectors import results_of, standings_of, status_of


def season_csv(season: Season) -> bytes:
    numbers = list(season.nights.values_list("number", flat=True))

    def cells(row: Json) -> list[int | None]:
        points = {night["number"]: night["points"] for night in row["nights"]}
        return [points.get(number) for number in numbers]

    headings = [gettext("Night %(number)s") % {"number": number} for number in numbers]
    return table_csv(standings_of(season, results_of(season)), headings, cells)


def season_calendar(season: Season, origin: str) -> bytes:
    """Return the nights and the final. Each keeps its id when it is moved or cancelled."""
    club, final = season.club, season.final
    round_length = timedelta(seconds=season.race_options["time_limit_s"] + (season.break_s or 0))
    events = [
        calendar_event(
            f"{season.id}-{night.number}",
            gettext("%(club)s: night %(number)s") % {"club": club.title, "number": night.number},
            f"{origin}/clubs/{club.id}",
            night.scheduled_at,
            season.rounds * round_length,
            is_cancelled=night.status == Night.Status.CANCELLED,
            sequence=night.revision,
        )
        for night in season.nights.all()
    ]
    if final and final.scheduled_at:
        changed_at = final.announced_at or final.created_at
        events.append(
            calendar_event(
                final.id,
                f"{club.title}: {final.title}",
                f"{origin}/tournaments/{final.id}",
                final.scheduled_at,
                count_rounds(season.final_size or 2) * final.best_of * round_length,
                is_cancelled=final.status == Tournament.Status.CANCELLED,
                sequence=(changed_at - final.created_at) // timedelta(seconds=1),
            )
        )
    return calendar_file(events, feed_name=f"{club.title}: {season.title}")


def season_record(season: Season) -> Json:
    """Describe the season for a bundle. docs/replays.md has the format."""
    results = results_of(season)
    has_final = season.final and season.final.started_at
    return {
        "kind": "season",
        "id": season.id,
        "name": season.name,
        "status": status_of(list(season.nights.all())),
        "best_of": season.best_of,
        "players": list(results.users.values()),
        "excluded": sorted(results.excluded),
        "nights": [
            {
                "number": night.number,
                "removed": sorted(night.removed),
                "rounds": [
                    {"race": key, "absent": each.absent} for key, each in night.rounds.items()
                ],
            }
            for night in results.nights
        ],
        "standings": [
            {"place": row["place"], "user": row["user"]["id"], "points": row["points"]}
            for row in standings_of(season, results)
        ],
        "final": tournament_record(season.final_id) if has_final and season.final_id else None,
    }

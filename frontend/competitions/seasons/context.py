"""What a season's table needs, on its own page, its club's and the projector."""

from games.competitions.seasons.finals import leaders
from games.competitions.seasons.models import Season
from games.competitions.seasons.selectors import results_of, standings_of
from games.engine.views import Json


def season_context(season: Season) -> Json:
    results = results_of(season)
    rows = standings_of(season, results)
    finalists = leaders(season, rows)[: season.final_size] if season.final_id else []
    for row in rows:
        row["qualifies"] = row["user"]["id"] in finalists
        before = row["previous_place"]
        row["moved"] = before - row["place"] if before else 0
        row["fell"] = -row["moved"]
        row["is_new"] = before is None and len(results.nights) > 1
    return {"season": season, "standings": rows, "nights_played": len(results.nights)}

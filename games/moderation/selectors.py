"""Reports, as their senders see them."""

from games import clock
from games.engine.views import Json
from games.models import Report, User


def names_to_show(race_id: str) -> dict[str, str]:
    """By id, for players whose name may have been removed since a replay was signed with it."""
    players = User.objects.filter(games__race=race_id, sanctions__isnull=False)
    return dict(players.values_list("pk", "name"))


def report_view(report: Report) -> Json:
    return {
        "id": report.id,
        "user": report.user_id,
        "reason": report.reason,
        "race": report.race_id,
        "note": report.note,
        "created_at": clock.timestamp(report.created_at),
    }

"""The API view of a report, as its reporter sees it."""

from games import clock
from games.engine.views import Json
from games.models import Report


def report_view(report: Report) -> Json:
    return {
        "id": report.id,
        "user": report.user_id,
        "reason": report.reason,
        "race": report.race_id,
        "note": report.note,
        "created_at": clock.timestamp(report.created_at),
    }

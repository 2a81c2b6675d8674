"""Reports, and what users have been told."""

from django.db.models import QuerySet

from games import clock
from games.engine.views import Json
from games.models import Report, Sanction, User

_MOST_SHOWN = 5


def notices_of(user: User) -> QuerySet[Sanction]:
    return user.sanctions.exclude(kind=Sanction.Kind.DISMISSAL)


def unread_notices(user: User) -> list[Sanction]:
    return list(notices_of(user).filter(read_at=None).order_by("created_at")[:_MOST_SHOWN])


def names_to_show(race_id: str) -> dict[str, str]:
    """By id, for players whose name may have been removed since a replay was signed with it."""
    players = User.objects.filter(games__race=race_id, times_sanctioned__gt=0)
    return dict(players.values_list("pk", "name"))


def notice_view(sanction: Sanction) -> Json:
    """Nothing of who did it."""
    return {
        "id": sanction.id,
        "kind": sanction.kind,
        "message": sanction.message,
        "race": sanction.race_id,
        "created_at": clock.timestamp(sanction.created_at),
    }


def report_view(report: Report) -> Json:
    return {
        "id": report.id,
        "user": report.user_id,
        "reason": report.reason,
        "race": report.race_id,
        "note": report.note,
        "created_at": clock.timestamp(report.created_at),
    }

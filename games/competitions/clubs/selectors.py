"""Queries for clubs, who may see and run them, and their JSON views."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.accounts.selectors import user_views
from games.engine.views import Json
from games.errors import Forbidden, NotFound, Translatable
from games.infra.lookup import by_id
from games.models import User

from .models import Announcement, Club, Membership

Role = Membership.Role
NO_SUCH_CLUB = gettext_lazy(
    "There is no club with that id, or it is private. To join one, ask an organiser for its "
    "current link."
)


def get_club(club_id: str) -> Club:
    return by_id(Club.objects.all(), club_id, NO_SUCH_CLUB)


def get_visible_club(club_id: str, viewer_id: str | None) -> Club:
    club = get_club(club_id)
    require_visible(club, viewer_id, NO_SUCH_CLUB)
    return club


def get_organised_club(club_id: str, user_id: str | None) -> Club:
    club = get_visible_club(club_id, user_id)
    require_organiser(club, user_id)
    return club


def members_of(club: Club) -> QuerySet[Membership]:
    """Return the current memberships. Those of banned users come back if the ban is lifted."""
    return club.memberships.filter(user__is_active=True).exclude(role=Role.REMOVED)


def membership_of(club: Club, user_id: str | None) -> Membership | None:
    return members_of(club).filter(user=user_id).first() if user_id else None


def is_organiser(club: Club, user_id: str | None) -> bool:
    return members_of(club).filter(user=user_id, role=Role.ORGANISER).exists()


def lead_organiser(club: Club) -> User:
    """Return the owner or, while they are banned, the longest-serving organiser if there is one."""
    stand_in = members_of(club).filter(role=Role.ORGANISER).first()
    return stand_in.user if stand_in and not is_organiser(club, club.owner_id) else club.owner


def require_organiser(club: Club, user_id: str | None) -> None:
    if not is_organiser(club, user_id):
        raise Forbidden(gettext("Only the club’s organisers can do that."))


def require_member(club: Club, user_id: str) -> None:
    if not membership_of(club, user_id):
        raise Forbidden(gettext("Only the club’s members can play. Join the club first."))


def may_see(club: Club | None, viewer_id: str | None) -> bool:
    """Return whether a viewer may see what belongs to this club, or to none."""
    return club is None or club.listed or membership_of(club, viewer_id) is not None


def require_visible(club: Club | None, viewer_id: str | None, missing: Translatable) -> None:
    if not may_see(club, viewer_id):
        raise NotFound(missing)


def readers_of(club: Club | None) -> Collection[str] | None:
    """Return the ids of those who may see what belongs to this club, or None if anyone may."""
    return None if club is None or club.listed else member_ids(club)


def member_ids(club: Club) -> set[str]:
    return set(members_of(club).values_list("user", flat=True))


def clubs_of(user: User) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=user.memberships.exclude(role=Role.REMOVED).values("club"))


def club_summary(club: Club, origin: str) -> Json:
    """Return the fields that are the same for everyone who may see the club."""
    pinned = Announcement.objects.filter(club=club).values_list("name", flat=True).first()
    return {
        "id": club.id,
        "url": f"{origin}/clubs/{club.id}",
        "name": club.name,
        "time_zone": club.time_zone,
        "listed": club.listed,
        "owner": club.owner_id,
        "announcement": pinned or "",
        "members": members_of(club).count(),
        "created_at": clock.timestamp(club.created_at),
    }


def club_view(club: Club, viewer_id: str | None, origin: str) -> Json:
    membership = membership_of(club, viewer_id)
    invite = club.invite if membership and membership.role == Role.ORGANISER else None
    return club_summary(club, origin) | {
        "role": membership and str(membership.role),
        "invite": invite,
        "invite_url": invite and invitation_link(club, origin),
    }


def organised_clubs() -> QuerySet[Club]:
    """Return the clubs that have an organiser who is neither banned nor deleted."""
    organisers = Membership.objects.filter(role=Role.ORGANISER, user__is_active=True)
    return Club.objects.filter(pk__in=organisers.values("club"))


def invitation_link(club: Club, origin: str) -> str:
    return f"{origin}/clubs/{club.id}?invite={club.invite}"


def roster(club: Club, *, with_removed: bool = False) -> list[Json]:
    """List the members in the order of joining. Guests with lookalike names get a mark."""
    rows: Any = club.memberships.filter(user__is_active=True) if with_removed else members_of(club)
    memberships = list(rows.select_related("user"))
    users = user_views(each.user for each in memberships)
    with_codes = set(club.sign_in_codes.values_list("user", flat=True))
    return [
        {
            "user": users[each.user_id],
            "role": str(each.role),
            "joined_at": clock.timestamp(each.joined_at),
            "has_code": each.user_id in with_codes,
        }
        for each in memberships
    ]

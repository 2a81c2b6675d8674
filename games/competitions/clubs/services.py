"""Making and changing a club. Lock a club before its seasons, tournaments and series."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from games.accounts.names import clean_public_name
from games.errors import Forbidden, Invalid
from games.infra.limits import windows
from games.infra.lookup import by_id
from games.infra.zones import clean_zone
from games.models import Notice, User
from games.models.base import new_id
from games.notices.services import notify, retract

from . import notices
from .models import Announcement, Club, Membership, SignInCode
from .news import post_club_bulletin
from .selectors import NO_SUCH_CLUB, clubs_of, member_ids, require_organiser, require_visible

NEW_COMPETITIONS = windows.Window(
    gettext_noop("Too many new clubs, seasons and tournaments: the limit is %(rate)s."),
    "30 per hour",
    "200 per hour",
)
CHANGES = windows.Window(
    gettext_noop("Too many changes to clubs, seasons and tournaments: the limit is %(rate)s."),
    "60 per minute",
    "3000 per minute",
)


def create_club(owner: User, name: str, time_zone: str, *, listed: bool = False) -> Club:
    name, time_zone = clean_public_name(name, Club.MAX_NAME_LENGTH), clean_zone(time_zone)
    check_may_join_another(owner)
    NEW_COMPETITIONS.spend(owner.id)
    with transaction.atomic():
        club = Club.objects.create(owner=owner, name=name, time_zone=time_zone, listed=listed)
        club.memberships.create(user=owner, role=Membership.Role.ORGANISER)
    return club


def check_may_join_another(user: User, club: Club | None = None) -> None:
    """Refuse a user who is in too many clubs, or as whom another club's organisers can sign in."""
    if SignInCode.objects.filter(user=user).exclude(club=club).exists():
        raise Forbidden(
            gettext("Your sign-in code belongs to your club. Register first to be in another.")
        )
    if clubs_of(user).count() >= Club.MAX_PER_USER:
        raise Forbidden(
            gettext("You can be in at most %(limit)s clubs.") % {"limit": Club.MAX_PER_USER}
        )


@contextmanager
def lock_club(club_id: str, *, organiser: User | None = None) -> Iterator[Club]:
    """Lock and yield the club, then save it. With `organiser`, refuse unless they are one."""
    with transaction.atomic():
        club = by_id(Club.objects.select_for_update(no_key=True), club_id, NO_SUCH_CLUB)
        if organiser:
            require_visible(club, organiser.id, NO_SUCH_CLUB)
            require_organiser(club, organiser.id)
            CHANGES.spend(organiser.id)
        yield club
        club.save(force_update=True)
        post_club_bulletin(club.id)


def change_club(
    club_id: str,
    organiser: User,
    *,
    name: str | None = None,
    time_zone: str | None = None,
    listed: bool | None = None,
    announcement: str | None = None,
) -> Club:
    """Change what is not None. Nights that are already planned keep their moments."""
    with lock_club(club_id, organiser=organiser) as club:
        if name is not None and name != club.name:
            club.name = clean_public_name(name, Club.MAX_NAME_LENGTH)
        if time_zone is not None:
            club.time_zone = clean_zone(time_zone)
        if listed is not None:
            club.listed = listed
        if announcement is not None:
            _pin(club, organiser, " ".join(announcement.split()))
    return club


def renew_invite(club_id: str, organiser: User) -> Club:
    """Replace the invitation. The old link then works only for those who are members already."""
    with lock_club(club_id, organiser=organiser) as club:
        club.invite = new_id()
    return club


def _pin(club: Club, author: User, text: str) -> None:
    pinned, key = Announcement.objects.filter(club=club), f"announcement {club.id}"
    text = text and _clean_announcement(text)
    if pinned.filter(name=text).exists():
        return
    pinned.delete()
    retract(Notice.objects.filter(key=key))
    if text:
        Announcement.objects.create(club=club, author=author, name=text)
        notify(notices.ANNOUNCED, member_ids(club) - {author.id}, club.id, key=key)


def _clean_announcement(text: str) -> str:
    if len(text) > Announcement.MAX_LENGTH:
        problem = gettext("At most %(limit)s characters.") % {"limit": Announcement.MAX_LENGTH}
        raise Invalid({"announcement": [problem]})
    try:
        return clean_public_name(text, Announcement.MAX_LENGTH)
    except Invalid:
        problem = gettext("It has a word or a character that this site does not allow.")
        raise Invalid({"announcement": [problem]}) from None

"""Joining and leaving a club, and its members' roles."""

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext

from games.accounts.selectors import has_blocked
from games.errors import ClubFull, Forbidden, Invalid, NotFound
from games.infra.links import invite_code
from games.infra.lookup import is_id
from games.models import User
from games.models.base import new_id
from games.notices.services import notify

from . import events, notices
from .models import Club, Membership
from .selectors import (
    NO_SUCH_CLUB,
    get_club,
    is_organiser,
    members_of,
    membership_of,
    require_visible,
)
from .services import CHANGES, check_may_join_another, lock_club

Role = Membership.Role


def is_invited(club: Club, invite: str) -> bool:
    """Return whether the text is the club's invitation, or its link, as it might be pasted."""
    return constant_time_compare(invite_code(invite).encode(errors="replace"), club.invite)


def join(club_id: str, user: User, invite: str = "") -> Club:
    if membership_of(club := get_club(club_id), user.id):
        return club
    CHANGES.spend(user.id)
    with lock_club(club_id) as club:
        if not membership_of(club, user.id):
            if not (club.listed or is_invited(club, invite)):
                raise NotFound(NO_SUCH_CLUB)
            check_may_join(club, user)
            club.memberships.create(user=user)
    return club


def check_may_join(club: Club, user: User) -> None:
    if club.memberships.filter(user=user, role=Role.REMOVED).exists():
        raise Forbidden(gettext("An organiser has removed you from this club."))
    if has_blocked(club.owner_id, user.id):
        raise Forbidden(gettext("You cannot join this club."))
    check_may_join_another(user, club)
    check_room(club)


def check_room(club: Club) -> None:
    if members_of(club).count() >= Club.MAX_MEMBERS:
        raise ClubFull(
            gettext("A club has at most %(limit)s members.") % {"limit": Club.MAX_MEMBERS}
        )


def leave(club_id: str, user: User) -> None:
    """Leave a club. Its owner must hand it over first, unless nobody else could run it."""
    CHANGES.spend(user.id)
    with lock_club(club_id) as club:
        require_visible(club, user.id, NO_SUCH_CLUB)
        if club.owner_id == user.id and _heir_of(club):
            raise Forbidden(gettext("Hand the club over to another member before you leave."))
        if membership := membership_of(club, user.id):
            end_membership(club, membership)


def end_membership(club: Club, membership: Membership) -> None:
    """Take a member off a locked club's roster. If they own it, hand it over or else close it."""
    if club.owner_id == membership.user_id:
        if heir := _heir_of(club):
            _make_owner(club, heir)
        else:
            _close(club)
    _announce_departure(club, membership, is_removal=False)
    membership.delete()


def set_role(club_id: str, organiser: User, user_id: str, role: str) -> Club:
    """Appoint an organiser, make one an ordinary member, remove a member, or let one back in."""
    with lock_club(club_id, organiser=organiser) as club:
        membership = find_membership(club, user_id)
        if membership.role == role:
            return club
        if user_id == club.owner_id:
            raise Forbidden(gettext("The owner stays an organiser until they hand the club over."))
        if membership.role == Role.ORGANISER and user_id != organiser.id:
            _require_owner(club, organiser)
        if was_removed := membership.role == Role.REMOVED:
            check_room(club)
        if role == Role.ORGANISER:
            _refuse_if_made_by_organiser(membership)
        elif role == Role.REMOVED:
            _announce_departure(club, membership, is_removal=True)
        elif membership.role == Role.ORGANISER:
            events.organiser_stepping_down.send(sender=None, club=club, user_id=user_id)
        membership.role = role
        membership.save(update_fields=["role"])
        if was_removed:
            events.member_returning.send(sender=None, club=club, user_id=user_id)
        kinds = {Role.REMOVED.value: notices.REMOVED, Role.ORGANISER.value: notices.NOW_ORGANISER}
        notify(kinds.get(role, notices.NOW_MEMBER), {user_id} - {organiser.id}, club.id)
    return club


def hand_over(club_id: str, organiser: User, user_id: str) -> Club:
    """Make a member the owner. The former owner stays an organiser."""
    with lock_club(club_id, organiser=organiser) as club:
        if user_id != club.owner_id:
            _require_owner(club, organiser)
            heir = membership_of(club, user_id) if is_id(user_id) else None
            if heir is None:
                raise Invalid({"user": [gettext("That user is not a member of the club.")]})
            _refuse_if_made_by_organiser(heir)
            _make_owner(club, heir)
    return club


def keep_an_organiser(club: Club) -> None:
    """Appoint the longest-serving member of a locked club whose organisers are all banned."""
    if not members_of(club).filter(role=Role.ORGANISER).exists() and (heir := _heir_of(club)):
        heir.role = Role.ORGANISER
        heir.save(update_fields=["role"])
        notify(notices.NOW_ORGANISER, [heir.user_id], club.id)


def find_membership(club: Club, user_id: str) -> Membership:
    rows = club.memberships.filter(user__is_active=True).select_related("user")
    if membership := is_id(user_id) and rows.filter(user=user_id).first():
        return membership
    raise NotFound(gettext("That user is not a member of the club."))


def has_owners_powers(club: Club, organiser_id: str) -> bool:
    """Return whether an organiser owns the club, or stands in for an owner who is banned."""
    return organiser_id == club.owner_id or not is_organiser(club, club.owner_id)


def _require_owner(club: Club, organiser: User) -> None:
    if not has_owners_powers(club, organiser.id):
        raise Forbidden(gettext("Only the club’s owner can do that."))


def _refuse_if_made_by_organiser(membership: Membership) -> None:
    if hasattr(membership.user, "sign_in_code"):
        raise Forbidden(gettext("A member with a sign-in code must register to be an organiser."))


def _heir_of(club: Club) -> Membership | None:
    """Return the longest-serving other organiser, or else such a member who could be one."""
    others = members_of(club).exclude(user=club.owner_id).filter(user__sign_in_code=None)
    return others.filter(role=Role.ORGANISER).first() or others.first()


def _make_owner(club: Club, heir: Membership) -> None:
    club.owner_id, heir.role = heir.user_id, Role.ORGANISER
    heir.save(update_fields=["role"])
    notify(notices.NOW_OWNER, [heir.user_id], club.id)


def _announce_departure(club: Club, membership: Membership, *, is_removal: bool) -> None:
    about = {"sender": None, "club": club, "user_id": membership.user_id}
    if membership.role == Role.ORGANISER:
        events.organiser_stepping_down.send(**about)
    events.member_leaving.send(**about, is_removal=is_removal)


def _close(club: Club) -> None:
    """Call off what a club has planned, and let nobody join it. Those left can still read it."""
    club.listed, club.invite = False, new_id()
    events.club_closing.send(sender=None, club=club)

"""The clubs' receivers for changes to accounts, exports and cleanups."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import receiver

from games import clock
from games.accounts import tokens
from games.accounts.events import (
    erasing_user,
    exporting_user,
    registering_user,
    user_deactivated,
    user_renamed,
)
from games.accounts.titles import TitledModel, titled_models
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.invitations.events import finding_invitation, listing_invitations, withdrawing_invitation
from games.models import User
from games.models.base import new_id

from .codes import end_codes_from
from .events import member_leaving
from .members import end_membership, keep_an_organiser
from .models import Announcement, Club, SignInCode
from .news import post_club_bulletin
from .selectors import clubs_of, invitation_link, organised_clubs
from .services import lock_club


@receiver([user_renamed, user_deactivated])
def republish_rosters(user: User, **kwargs: Any) -> None:
    for club_id in clubs_of(user).values_list("pk", flat=True):
        post_club_bulletin(club_id)


@receiver(member_leaving)
def end_removed_members_codes(club: Club, user_id: str, is_removal: bool, **kwargs: Any) -> None:
    if is_removal:
        end_codes_from(club, user_id)


@receiver(user_deactivated)
def shut_out_banned_member(user: User, **kwargs: Any) -> None:
    memberships = user.memberships.filter(user__banned=True)
    for club_id in sorted(memberships.values_list("club", flat=True)):
        with lock_club(club_id) as club:
            keep_an_organiser(club)
            end_codes_from(club, user.id)
            if settings.BY_INVITATION:  # They know the link, which would let them in as a guest.
                club.invite = new_id()


@receiver(registering_user)
def end_sign_in_code(user: User, **kwargs: Any) -> None:
    """Revoke all that a code gave, since an organiser may have used it. Sessions end anyway."""
    if SignInCode.objects.filter(user=user).delete()[0]:
        tokens.revoke(user.tokens.all(), browsers_of=user)
        user.authorizations.all().delete()


@receiver(erasing_user)
def leave_clubs(user: User, **kwargs: Any) -> None:
    for club_id in sorted(user.memberships.values_list("club", flat=True)):
        with lock_club(club_id) as club:
            for membership in club.memberships.filter(user=user):
                end_membership(club, membership)
    user.owned_clubs.update(name="")  # Any that could be handed over have been.
    user.announcements.all().delete()
    SignInCode.objects.filter(user=user).delete()


@receiver(exporting_user)
def export_memberships(user: User, origin: str, **kwargs: Any) -> Json:
    pinned = dict(user.announcements.values_list("club", "name"))
    return {
        "clubs": [
            {
                "id": each.club_id,
                "name": each.club.name,
                "role": each.role,
                "joined_at": clock.timestamp(each.joined_at),
                "announcement": pinned.get(each.club_id, ""),
            }
            for each in user.memberships.select_related("club")
        ]
    }


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    unused = dict.fromkeys(["memberships", "sign_in_codes", "seasons", "tournaments"])
    return {"clubs": Club.objects.filter(ages.created_over_a_month_ago, **unused)}


@receiver(finding_invitation)
def find_club_invitation(code: str, **kwargs: Any) -> str | None:
    club = organised_clubs().filter(invite=code).first()
    return invitation_link(club, "") if club else None


@receiver(listing_invitations)
def list_club_invitations(**kwargs: Any) -> dict[str, str]:
    clubs = organised_clubs().select_related("owner").order_by("created_at")
    return {invitation_link(each, ""): f"{each.owner.name}'s club {each.name}" for each in clubs}


@receiver(withdrawing_invitation)
def renew_club_invitation(code: str, **kwargs: Any) -> bool:
    if found := Club.objects.filter(invite=code).first():
        with lock_club(found.id) as club:
            club.invite = new_id()
    return found is not None


titled_models += [
    TitledModel(Club, "owner", announce=lambda club: post_club_bulletin(club.id)),
    TitledModel(Announcement, "author", announce=lambda each: post_club_bulletin(each.club_id)),
]

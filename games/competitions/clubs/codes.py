"""Members whom an organiser makes, and who sign in with a printed code.

Such a member is a guest. Registering ends the code and every sign-in that it gave, so it is never a
way into an account.
"""

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext

from games.accounts.passwords import reset_password
from games.accounts.printed_codes import code_digest, derive_code
from games.accounts.services import create_guest
from games.accounts.signin import ban_refusal
from games.errors import Forbidden, Unauthenticated
from games.infra.limits import windows
from games.models import User
from games.models.base import new_id
from games.notices.services import notify

from . import notices
from .members import check_room, find_membership
from .models import Club, Membership, SignInCode
from .selectors import lead_organiser
from .services import lock_club

_PURPOSE = "club sign-in code"


def make_member(club_id: str, organiser: User, name: str, seed: str) -> tuple[User, str]:
    """Make a member, and return them with their code. The same `seed` gives the same two again."""
    code = derive_code(_PURPOSE, f"{club_id} {organiser.id} {seed}")
    with lock_club(club_id, organiser=organiser) as club:
        if made := club.sign_in_codes.filter(digest=code_digest(code)).first():
            return made.user, code
        check_room(club)
        windows.NEW_USERS.spend_for_address()
        user = create_guest(name)
        club.memberships.create(user=user)
        club.sign_in_codes.create(user=user, issuer=organiser, digest=code_digest(code))
    return user, code


def renew_code(club_id: str, organiser: User, user_id: str, seed: str) -> tuple[User, str]:
    """Replace a member's code, and sign out whoever used the old one."""
    code = derive_code(_PURPOSE, f"{club_id} {organiser.id} {user_id} {seed}")
    with lock_club(club_id, organiser=organiser) as club:
        find_membership(club, user_id)
        # Registering locks this row first, so it either has finished or waits for this.
        user = User.objects.select_for_update(no_key=True).get(pk=user_id)
        held = club.sign_in_codes.filter(user=user)
        if not (user.guest and held.exists()):
            raise Forbidden(
                gettext(
                    "Only a member whom an organiser made, and who has not registered, has one."
                )
            )
        if held.exclude(digest=code_digest(code)).update(
            issuer=organiser, digest=code_digest(code)
        ):
            reset_password(user, make_password(None))
    return user, code


def end_codes_from(club: Club, issuer_id: str) -> None:
    """End the codes that someone who is out of a locked club has seen, and all that they gave."""
    seen = club.sign_in_codes.filter(issuer=issuer_id)
    holders = User.objects.select_for_update(no_key=True).filter(pk__in=seen.values("user"))
    users = list(holders.order_by("pk"))
    for user in users:
        if seen.filter(user=user).update(issuer=None, digest=code_digest(new_id())):
            reset_password(user, make_password(None))
    if users:
        notify(notices.CODES_ENDED, [lead_organiser(club).id], club.id, key=f"codes {club.id}")


def check_code(code: str) -> SignInCode:
    """Return the row, with its user, for a typed code. Raise if the code signs nobody in."""
    codes = SignInCode.objects.filter(digest=code_digest(code), user__handle=None)
    found = codes.select_related("user").first()
    if found is None:
        raise Unauthenticated(
            gettext("That code does not work. Check it, or ask your organiser for a new one.")
        )
    if found.user.banned:
        raise ban_refusal(found.user)
    if found.user.memberships.filter(club=found.club_id, role=Membership.Role.REMOVED).exists():
        raise Forbidden(gettext("An organiser has removed you from this club."))
    return found

"""Queries for challenges, and their JSON view. Only its two players may see a challenge."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from games import clock
from games.accounts.selectors import user_view
from games.engine.views import Json
from games.infra.lookup import by_id
from games.infra.paging import PAGE_SIZE, Cursor, Page, newest
from games.models import User

from .models import Challenge


def get_challenge(challenge_id: str, viewer: User | None = None) -> Challenge:
    """Return the challenge. Raise `NotFound` if a `viewer` is given and is not a player in it."""
    own = Q(sender=viewer) | Q(recipient=viewer) if viewer else Q()
    return by_id(
        _with_players().filter(own),
        challenge_id,
        gettext_lazy("There is no challenge with that id."),
    )


def challenges_of(
    user: User, after: Cursor | None = None, *, only_open: bool = False, size: int = PAGE_SIZE
) -> Page[Challenge]:
    wanted = Q(status=Challenge.Status.OPEN, expires_at__gt=clock.now()) if only_open else Q()
    sources = [user.challenges_sent.filter(wanted), user.challenges_received.filter(wanted)]
    return newest(_with_players(), sources, after, size)


def open_challenges_of(user: User) -> list[Challenge]:
    """Return all the user's open challenges, newest first. Rate limits keep the list short."""
    own = _with_players().filter(Q(sender=user) | Q(recipient=user), status=Challenge.Status.OPEN)
    newest_first = own.order_by("-created_at", "-id")
    return [each for each in newest_first if each.current_status == Challenge.Status.OPEN]


def challenge_view(challenge: Challenge, origin: str) -> Json:
    return {
        "id": challenge.id,
        "url": f"{origin}/challenges/{challenge.id}",
        "from": user_view(challenge.sender),
        "to": user_view(challenge.recipient),
        "status": challenge.current_status,
        "rated": challenge.rated,
        "race": challenge.race_id,
        "created_at": clock.timestamp(challenge.created_at),
        "expires_at": clock.timestamp(challenge.expires_at),
        **challenge.deal_options,
        **challenge.race_options,
    }


def _with_players() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("sender", "recipient")

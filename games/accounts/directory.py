"""The player directory: searching accounts by name, and listing who is online."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from games import clock
from games.engine.views import Json
from games.infra.paging import Cursor, Page, in_order, newest
from games.models import Presence, User
from games.models.users import handles_for

from .names import PLACEHOLDER_PREFIX, clean_name
from .selectors import user_view

_BOTS_IN_SUMMARY = 8


def find_accounts(start: str, after: Cursor | None = None) -> Page[Json]:
    """Return a page of accounts whose name starts with `start`, in any case, shortest first."""
    accounts = User.objects.filter(is_active=True, house_level=None)
    # Accounts whose name has been removed must not be found by it.
    accounts = accounts.exclude(name__startswith=PLACEHOLDER_PREFIX)
    less_folded, handle = handles_for(clean_name(start))
    found: QuerySet[Any, Any] = accounts.filter(
        Q(handle__startswith=handle) | Q(handle__startswith=less_folded)
    ).annotate(
        length=Length("handle"), is_online=Exists(_visible_presences().filter(user=OuterRef("pk")))
    )
    page = in_order(found, ("length", "id"), after)
    return page.viewed(lambda user: _listing(user, user.is_online))


def online_bots(after: Cursor | None = None) -> Page[Json]:
    return newest(User.objects.all(), [_bots()], after).viewed(lambda bot: _listing(bot, True))


def is_online(user: User) -> bool:
    return _visible_presences().filter(user=user).exists()


def online_summary() -> Json:
    """Return the number of people online, and a few online bots that take challenges."""
    people = _visible_presences().filter(user__bot=False).values("user").distinct().count()
    bots = _bots().filter(takes_challenges=True).order_by("created_at")[:_BOTS_IN_SUMMARY]
    return {"people": people, "bots": [user_view(bot) for bot in bots]}


def _visible_presences() -> QuerySet[Presence]:
    """Return the presence rows of active users who have not chosen to appear offline."""
    current = Presence.objects.filter(worker__leased_until__gte=clock.now_ms())
    return current.filter(user__is_active=True, user__appears_offline=False)


def _bots() -> QuerySet[User]:
    return User.objects.filter(pk__in=_visible_presences().values("user"), bot=True)


def _listing(user: User, online: bool) -> Json:
    return user_view(user) | {"online": online, "takes_challenges": user.takes_challenges}

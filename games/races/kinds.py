"""The `Policy` base class, and the registry that holds one policy for each kind of race.

The core asks a race's policy wherever kinds differ, so it never names a kind.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q, prefetch_related_objects
from django.utils.translation import gettext_lazy

from games import clock
from games.engine.views import Json
from games.errors import Translatable
from games.infra.maintenance import Ages
from games.models import Game, Race, User
from games.notices.kinds import Subject


class Policy:
    """The rules of a standard race, which a host creates and others join by link.

    A mode registers a subclass that overrides what differs. A `check_` method raises a `Refusal` to
    forbid an action. An `on_` method runs under the race's lock, so its changes to the race are
    saved.
    """

    kind: ClassVar[str] = Race.STANDARD

    # Visibility

    def may_see(self, race: Race, viewer: User | None) -> bool:
        """Return whether a viewer who is not the host, a player or invited may see the race.

        Overriding this makes a kind of race "restricted". To a viewer who is refused, every route,
        page and socket treats the race as missing, along with its rematches, ghost races and
        practice games. Restricted races are never public or rated, so lists and profiles show them
        only to their host and players.
        """
        return True

    @property
    def is_restricted(self) -> bool:
        return type(self).may_see is not Policy.may_see

    # Joining

    kept_seats_error = gettext_lazy("The free seats are kept for the players who were invited.")

    def check_join(self, race: Race, user: User) -> None:
        """Raise if the user may not join the race. When the host joins, `race` is not yet saved."""

    def on_join(self, race: Race, user: User) -> None:
        """React just before a user takes a seat, by joining or by being added by the host."""

    def has_all_players(self, race: Race, seated: Collection[str]) -> bool:
        """Return whether these users are enough for the countdown to begin once all are ready."""
        return len(seated) == race.seats

    # Leaving

    # If true, a host who leaves is replaced by the next player, or else the race is cancelled.
    host_is_replaced = True

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        """Refuse if a player or the host may not leave the lobby."""

    def on_leave(self, race: Race, user_id: str, *, is_removal: bool) -> None:
        """React after a user's seat in the lobby has been freed."""

    # The host's powers

    def check_host_power(self, race: Race) -> None:
        """Raise if this kind of race has no host to start it, remove a player or seat a bot."""

    def host_may_end(self, race: Race) -> bool:
        """Return whether the host may finish the race while people are still playing."""
        return False

    # Starting and playing

    starts_from_the_deal = True  # false if `on_start` makes moves
    is_timed = True  # false if its players see no clock, so that their times mean nothing

    def check_start(self, race: Race, starters: Collection[str], *, ready_only: bool) -> None:
        """Raise if the host may not start the race now with the users in `starters`.

        The players who would be left out have not been removed yet.
        """

    def on_start(self, race: Race) -> None:
        """React after the countdown has ended and the games have opened."""

    def copied_moves(self, race: Race) -> int:
        """Return how many moves `on_start` copied from another game to begin the player's."""
        return 0

    def on_finish(self, race: Race) -> None:
        """React after the games have been saved with their places."""

    def pause_ends_ms(self, race: Race) -> int:
        """Return when a solo race paused by an outage resumes by itself, in ms since 1970."""
        return clock.now_ms() + 24 * 60 * 60 * 1000

    def gives_hints(self, race: Race) -> bool:
        return race.seats == 1

    def is_rated(self, race: Race) -> bool:
        """Return whether the race should be rated with its current roster.

        The answer is used only if the deal is sealed, the boards are private and the race is not
        restricted.
        """
        return False

    # The deal

    still_sealed_error = gettext_lazy("Others may still play this deal.")
    reserved_deal_error = gettext_lazy("This deal is kept for another kind of race.")

    def reveal_ms(self, race: Race) -> int | None:
        """Return when a deal that many races share stops being secret, in ms since 1970.

        Return None if the race does not share its deal.
        """
        return None

    # Cleaning up

    def cancelled_races_to_keep(self, ages: Ages) -> Q:
        """Return a filter for cancelled races to keep. The cleanup deletes others after a week."""
        return Q()

    # Notices

    sends_cancel_notice = True  # false if the mode sends its own notice
    sends_removal_notice = True

    def notice_subject(self, race: Race, title: Translatable) -> Subject:
        """Return the title and link that notices use for the race. `title` is the default."""
        return Subject(title, f"/races/{race.id}", [race.id])

    def also_shown_by(self, race: Race) -> Sequence[str | None]:
        """Return the ids of other objects whose pages show the race. Called for every kind."""
        return ()

    def result_notice_key(self, race: Race) -> str:
        """Return the key for the race's result notice, which replaces unread ones of that key."""
        return race.id

    # The API and sockets

    def post_bulletins(self, race: Race) -> None:
        """Notify WebSockets of changes to this mode's own objects, with `bulletins.post`.

        This is called when a race is created, and when its status or its players change.
        """

    details: ClassVar[str | None] = None  # the lookup from a race to this mode's own rows

    def prefetch(self, races: Sequence[Race]) -> None:
        """Load what `describe` will need for all of these races at once."""
        if self.details:
            prefetch_related_objects([race for race in races if self.owns(race)], self.details)

    def owns(self, race: Race) -> bool:
        return race.kind == self.kind

    def replay_terms(self, race: Race) -> Json:
        """Return the replay fields that only this kind of race fills in, such as `daily`."""
        return {}

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        """Return the fields that this mode adds to a race's JSON in the API.

        Every race's JSON has every mode's fields, so this is called for races of other kinds too.
        """
        return {"kind": race.kind}


P = TypeVar("P", bound=Policy)

_policies: dict[str, Policy] = {Policy.kind: Policy()}


def register(policy: type[P]) -> type[P]:
    """Decorate a policy class to register it. Modules named `policy` are imported at startup."""
    if policy.kind in _policies:
        raise ImproperlyConfigured(f"There is already a kind of race called {policy.kind!r}.")
    _policies[policy.kind] = policy()
    return policy


def policy_of(race: Race) -> Policy:
    return policy_for(race.kind)


def policy_for(kind: str) -> Policy:
    try:
        return _policies[kind]
    except KeyError:
        raise ImproperlyConfigured(f"No policy is registered for the kind {kind!r}.") from None


def restricting_race_id(race: Race) -> str | None:
    """Return the id of the race whose policy says who may see this one, or None if anyone may."""
    return race.id if policy_of(race).is_restricted else race.restricted_by_id


def is_untimed(prefix: str = "") -> Q:
    """Return a filter for races with no clock. `prefix` is the lookup that leads to a race."""
    kinds = [kind for kind, policy in _policies.items() if not policy.is_timed]
    return Q(**{f"{prefix}kind__in": kinds})


def all_policies() -> Iterable[Policy]:
    return _policies.values()

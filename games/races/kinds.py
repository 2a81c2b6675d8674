"""Kinds of race. The core asks a race's policy wherever kinds differ, and knows none by name."""

from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q, prefetch_related_objects

from games import clock
from games.engine.views import Json
from games.infra.maintenance import Ages
from games.models import Game, Race, User
from games.notices.kinds import Subject


class Policy:
    """The rules of a standard race, made by a host and joined by link.

    A mode subclasses it, overrides what differs, and is registered. A `check_` method raises a
    `Refusal` to say no. An `on_` method is called under the race's lock, which saves what it does.
    """

    kind: ClassVar[str] = Race.STANDARD

    # Seeing

    def may_see(self, race: Race, viewer: User | None) -> bool:
        """Return whether a visitor who is neither host nor player may see the race.

        A kind that overrides this is restricted: its races are never public, and every route,
        page and socket treats them as missing for anyone who is refused.
        """
        return True

    @property
    def is_restricted(self) -> bool:
        return type(self).may_see is not Policy.may_see

    # Joining

    kept_seats_notice = "The free seats are kept for the players who were invited."

    def check_join(self, race: Race, user: User) -> None:
        """The user wants a free seat. For a host who plays, the race is not saved yet."""

    def on_join(self, race: Race, user: User) -> None:
        """The user is about to be seated at their own wish, or the host's."""

    def has_all_players(self, race: Race, seated: Collection[str]) -> bool:
        """Whether the countdown begins once these users are ready."""
        return len(seated) == race.seats

    # Leaving

    host_is_replaced = True  # on leaving: by the next player, or else the race is cancelled

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        """A player or the host wants out of the lobby."""

    def on_leave(self, race: Race, user_id: str, *, is_removal: bool) -> None:
        """The user's seat in the lobby has been freed."""

    # The host's powers

    def check_host_power(self, race: Race, action: str) -> None:
        """Someone wants to do as host what `action` says, such as "start the race"."""

    def host_may_end(self, race: Race) -> bool:
        """Whether the host can finish it while people are still playing."""
        return False

    # Starting and playing

    starts_from_the_deal = True  # false if `on_start` makes moves

    def check_start(self, race: Race, starters: Collection[str], *, ready_only: bool) -> None:
        """The host wants to start now with these users. Any others still have their seats."""

    def on_start(self, race: Race) -> None:
        """The countdown has ended, and the games are open."""

    def copied_moves(self, race: Race) -> int:
        """Return how many of its game's first moves `on_start` made for the player."""
        return 0

    def on_finish(self, race: Race) -> None:
        """The games have been stored with their places."""

    def waits_after_outage_until(self, race: Race) -> int:
        """For a solo race: when its clock runs again if its player has not come back."""
        return clock.now_ms() + 24 * 60 * 60 * 1000

    def gives_hints(self, race: Race) -> bool:
        return race.seats == 1

    def is_rated(self, race: Race) -> bool:
        """Asked as the roster changes. It counts only on a sealed deal with private boards."""
        return False

    # The deal

    still_sealed_notice = "Others may still play this deal."
    reserved_deal_notice = "This deal is kept for another kind of race."

    def reveal_ms(self, race: Race) -> int | None:
        """Return when a shared deal opens, in ms since 1970. Any other opens as its race ends."""
        return None

    # Cleaning up

    def cancelled_races_to_keep(self, ages: Ages) -> Q:
        """Return a filter for cancelled races that must outlast the usual week."""
        return Q()

    # Notices

    tells_of_cancelling = True  # false if the mode tells its players in its own way
    tells_of_removal = True

    def subject_of_notice(self, race: Race, title: str) -> Subject:
        """What a notice calls the race, and the page that it leads to. `title` is the usual one."""
        return Subject(title, f"/races/{race.id}", [race.id])

    def also_shown_by(self, race: Race) -> Sequence[str | None]:
        """The ids of other things whose pages show the race. Every policy is asked this."""
        return ()

    def key_of_result(self, race: Race) -> str:
        """A result replaces an unread one with the same key."""
        return race.id

    # On the wire

    def on_news(self, race: Race) -> None:
        """The race is new, or its status or roster has changed: post any bulletin that follows."""

    details: ClassVar[str | None] = None  # the lookup from a race to this mode's own rows

    def prefetch(self, races: Sequence[Race]) -> None:
        """Load what `describe` will need for all of these races at once."""
        if self.details:
            prefetch_related_objects([race for race in races if self.owns(race)], self.details)

    def owns(self, race: Race) -> bool:
        return race.kind == self.kind

    def replay_terms(self, race: Race) -> Json:
        """Return this kind's values for the fields of a replay that are null for other kinds."""
        return {}

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        """Return this mode's fields of the API's Race.

        Every Race has every mode's fields, so this is called for races of other kinds too.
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


def all_policies() -> Iterable[Policy]:
    return _policies.values()

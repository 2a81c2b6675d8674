from collections.abc import Collection, Sequence

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext, gettext_lazy

from games.accounts.selectors import user_view
from games.engine.views import Json
from games.errors import NoPlayers
from games.models import Game, Race, User
from games.races.kinds import Policy, register
from games.races.selectors import held_seats

from .models import Rematch


@register
class RematchPolicy(Policy):
    """A race that starts once the previous race's players are back, even with seats to spare."""

    kind = "rematch"
    details = "rematch_details"
    kept_seats_error = gettext_lazy("The free seats are kept for the players of the last race.")

    def has_all_players(self, race: Race, seated: Collection[str]) -> bool:
        all_are_back = not held_seats(race, seated) and not _lacks_an_opponent(race, seated)
        return all_are_back or super().has_all_players(race, seated)

    def check_start(self, race: Race, starters: Collection[str], *, ready_only: bool) -> None:
        if _lacks_an_opponent(race, starters):
            raise NoPlayers(gettext("This rematch needs a second player."))

    def also_shown_by(self, race: Race) -> Sequence[str | None]:
        offer = offer_after(race)
        return [offer.race_id] if offer else []

    def prefetch(self, races: Sequence[Race]) -> None:
        super().prefetch(races)
        prefetch_related_objects([race for race in races if _may_have_offer(race)], "rematch_offer")

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        wins, offer = wins_so_far(race, games), offer_after(race)
        absent = wins.keys() - {game.user_id for game in games}
        earlier_players = User.objects.filter(pk__in=absent).order_by("pk") if absent else ()
        return {
            "rematch": offer and offer.race_id,
            "is_rematch": self.owns(race),
            "wins": wins,
            "earlier_players": [user_view(user) for user in earlier_players],
        }


def offer_after(race: Race) -> Rematch | None:
    """Return the rematch that has been offered after this race, if there is one."""
    return getattr(race, "rematch_offer", None) if _may_have_offer(race) else None


def _may_have_offer(race: Race) -> bool:
    """Return whether a rematch could have been offered, which needs one game to have ended.

    Checking this first saves a query for each new race.
    """
    if race.status == Race.Status.RUNNING and race.has_current_tallies:
        return any(game.status != Game.Status.PLAYING for game in race.roster)
    return race.has_started


def _earlier_wins(race: Race) -> dict[str, int]:
    return race.rematch_details.earlier_wins if race.kind == RematchPolicy.kind else {}


def wins_so_far(race: Race, games: Sequence[Game]) -> dict[str, int]:
    """Return wins by user id, over this race and the earlier ones in its chain of rematches.

    A tie for first place counts for nobody.
    """
    wins: dict[str, int] = {game.user_id: 0 for game in games} | _earlier_wins(race)
    firsts = [game.user_id for game in games if game.place == 1]
    if len(firsts) == 1 < len(games):
        wins[firsts[0]] += 1
    return wins


def _lacks_an_opponent(race: Race, seated: Collection[str]) -> bool:
    """Return whether this rematch has only one player, though the original race had several."""
    return len(seated) == 1 < len(_earlier_wins(race))

from collections.abc import Sequence
from copy import copy

from games import clock
from games.accounts.selectors import blocked_or_blocking_ids
from games.deals.pool import order_deal
from games.engine.standings import is_settled, places
from games.errors import NotFinished
from games.infra.limits import windows
from games.models import Game, Race, User
from games.races import lobby, seating
from games.races.locking import advance_race, lock_race
from games.races.seats import get_game
from games.races.selectors import current_roster

from .models import Rematch
from .policy import RematchPolicy, offer_after, wins_so_far

OFFER_MS = 10 * 60 * 1000


def offer_or_accept(race_id: str, user: User) -> Race:
    """Join the race's rematch, creating it first if there is none or it was cancelled."""
    with lock_race(race_id) as race:
        seating.refuse_if_cancelled(race)
        get_game(race, user.id)
        games = _placed_games(race)
        standing = offer_after(race)
        offer = advance_race(standing.race_id) if standing else None
        if offer is None or offer.status == Race.Status.CANCELLED:
            Rematch.objects.filter(earlier_race=race).update(earlier_race=None)
            offer = _create_offer(race, games, user)
            race.note_news()
    return lobby.join(offer.id, user)


def _placed_games(race: Race) -> list[Game]:
    """Return copies of the race's games with `place` (finishing position) set.

    Raise `NotFinished` if the places are not yet certain. With two players, they can be certain
    before the race finishes.
    """
    games = [copy(game) for game in current_roster(race)]  # the places must not be shown yet
    if race.status == Race.Status.RUNNING and len(games) == 2:
        ended, playing = sorted(games, key=lambda game: game.status == Game.Status.PLAYING)
        if ended.status != Game.Status.PLAYING and is_settled(ended, playing):
            ended.place, playing.place = places([ended, playing])
    if race.status != Race.Status.FINISHED and not all(game.place for game in games):
        raise NotFinished
    return games


def _create_offer(earlier: Race, games: Sequence[Game], host: User) -> Race:
    windows.NEW_RACES.spend(host.id)
    old = earlier.deal
    deal, _ = order_deal(old.variant, winnable=bool(old.line), difficulty=old.difficulty)
    players = [game.user for game in games if game.user.is_active]
    unwelcome = blocked_or_blocking_ids(host.id)
    return lobby.create_race(
        host,
        deal,
        others=[game.user for game in games if game.user.house_level],
        kind=RematchPolicy.kind,
        made_from=earlier,
        details=Rematch(earlier_race=earlier, earlier_wins=wins_so_far(earlier, games)),
        invited=[user.id for user in players if user.id not in unwelcome],
        due=clock.now_ms() + OFFER_MS,
        **earlier.options_to_inherit,
    )

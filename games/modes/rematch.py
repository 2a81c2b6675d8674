"""A rematch: the same players and options, on a new sealed deal."""

from games import clock
from games.deals.pool import order_deal
from games.errors import NotFinished
from games.infra.limits import windows
from games.models import Race, User
from games.races import lobby, schedule, seating
from games.races.locking import changing
from games.races.seats import get_game
from games.races.selectors import wins_so_far

OFFER_MS = 10 * 60 * 1000


def rematch(race_id: str, user: User) -> Race:
    """The first caller offers it, and the rest take it up. One that was called off is replaced."""
    schedule.current_race(race_id)
    with changing(race_id) as race:
        seating.refuse_if_cancelled(race)
        get_game(race, user.id)
        if race.status != Race.Status.FINISHED:
            raise NotFinished
        offer = schedule.current_race(race.rematch_id) if race.rematch_id else None
        if offer is None or offer.status == Race.Status.CANCELLED:
            race.rematch = offer = _offer(race, user)
            race.version += 1
    return lobby.join(offer.id, user)


def _offer(earlier: Race, host: User) -> Race:
    windows.NEW_RACES.spend(host.id)
    games, old = list(earlier.games.select_related("user")), earlier.deal
    deal, _ = order_deal(old.variant, winnable=bool(old.line), difficulty=old.difficulty)
    offer = lobby.create_race(
        host,
        deal,
        earlier_wins=wins_so_far(earlier, games),
        invited=[game.user_id for game in games if game.user.is_active],
        due=clock.now_ms() + OFFER_MS,
        **{name: getattr(earlier, name) for name in Race.OPTIONS},
    )
    if bots := [game.user for game in games if game.user.house_level]:
        with changing(offer.id) as offer:
            seating.seat_together(offer, bots)
    return offer

"""Opening and calling off a match's races. Callers hold the tournament's lock."""

from django.db.models import Max, QuerySet

from games import clock
from games.deals.pool import Claim, order_deal
from games.errors import Unavailable
from games.models import Deal, Race
from games.races import lobby
from games.races.finish import cancel
from games.races.locking import lock_race

from .models import Leg, Match, Tournament
from .policy import ClubTournamentPolicy, TournamentPolicy


def open_race(tournament: Tournament, match: Match) -> None:
    """Seat a match's players in a new race, on a sealed deal of its own."""
    assert match.second is not None
    number = 1 + match.legs.aggregate(last=Max("number", default=0))["last"]
    lobby.create_race(
        match.first,
        _deal_for(tournament),
        others=[match.second],
        details=Leg(match=match, number=number),
        kind=(ClubTournamentPolicy if tournament.club_id else TournamentPolicy).kind,
        due=clock.now_ms() + tournament.ready_s * 1000,
        **tournament.race_options,
    )


def call_off_lobbies(matches: QuerySet[Match]) -> None:
    """Cancel these matches' races that have not begun. Those under way are played out."""
    waiting = Race.objects.filter(leg__match__in=matches, status=Race.Status.WAITING)
    for race_id in sorted(waiting.values_list("pk", flat=True)):
        with lock_race(race_id) as race:
            if race.status == Race.Status.WAITING:
                cancel(race)


def absentees(race: Race, players: list[str]) -> list[str]:
    """Return those whose fault it is that a race was cancelled: who left, or else was not ready."""
    is_ready = dict(race.games.values_list("user", "ready"))
    leavers = [each for each in players if each not in is_ready]
    return leavers or [each for each in players if not is_ready[each]]


def _deal_for(tournament: Tournament) -> Deal:
    try:
        return order_deal(**tournament.deal_options, claim=Claim.CAN_WAIT)[0]
    except Unavailable:  # A large round can need more winnable deals than the pool keeps.
        return order_deal(tournament.deal_options.get("variant", "duchess"))[0]

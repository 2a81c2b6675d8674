"""Making a tournament, and what its host can do to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from games.accounts.names import clean_title
from games.competitions.clubs.services import CHANGES, NEW_COMPETITIONS, lock_club
from games.deals.pool import check_order
from games.engine.views import Json
from games.errors import AlreadyStarted, Forbidden, Invalid, NoPlayers, TournamentOver
from games.infra.times import require_future
from games.models import User

from . import notices, running
from .entries import check_entrants, seat_entrants
from .events import rescheduling
from .locking import lock_tournament, next_deadline
from .models import Tournament
from .selectors import require_manager, require_visible_tournament

Status = Tournament.Status


def create_tournament(
    host: User,
    *,
    name: str | None = None,
    club_id: str | None = None,
    entrants: Sequence[str] | None = None,
    **columns: Any,
) -> Tournament:
    """Create a tournament that a user has asked for. With `entrants`, nobody else may join."""
    name = clean_title(name, Tournament.MAX_NAME_LENGTH)
    if scheduled_at := columns.get("scheduled_at"):
        require_future("scheduled_at", scheduled_at, within_days=Tournament.MAX_DAYS_AHEAD)
    check_deal_options(columns["deal_options"])
    with transaction.atomic(), lock_club(club_id, organiser=host) if club_id else nullcontext():
        if host.hosted_tournaments.filter(finished_at=None).count() >= Tournament.MAX_LIVE_PER_HOST:
            raise Forbidden(
                gettext("You can host at most %(limit)s tournaments at once.")
                % {"limit": Tournament.MAX_LIVE_PER_HOST}
            )
        NEW_COMPETITIONS.spend(host.id)
        made = add_tournament(host=host, name=name, club_id=club_id, **columns)
        if entrants is not None:
            with lock_tournament(made.id) as made:
                made.admission = Tournament.Admission.INVITED
                check_entrants(made, entrants, host)
                seat_entrants(made, entrants, by=host.id)
    return made


def add_tournament(**columns: Any) -> Tournament:
    """Store a tournament with no checks."""
    tournament = Tournament(**columns)
    tournament.ready_s = tournament.ready_s or Tournament.READY_S[tournament.format]
    tournament.due = next_deadline(tournament)
    tournament.save(force_insert=True)
    return tournament


def check_deal_options(options: Json) -> None:
    check_order("", None, options.get("winnable", False), options.get("difficulty"))


def start_tournament(tournament_id: str, host: User) -> None:
    with _lock_as_host(tournament_id, host) as tournament:
        if tournament.status == Status.CANCELLED:
            raise TournamentOver
        if tournament.status == Status.WAITING and not running.start(tournament):
            raise NoPlayers(gettext("A knockout needs at least two players."))


def stop_tournament(tournament_id: str, host: User) -> None:
    """End a running arena early, with its table as it stands, or call off any other tournament."""
    with _lock_as_host(tournament_id, host) as tournament:
        if tournament.is_arena and tournament.status == Status.RUNNING:
            running.stop_pairing(tournament)
            running.add_matches_or_finish(tournament)
        else:
            running.call_off(tournament, by=host.id)


def change_tournament(
    tournament_id: str,
    host: User,
    *,
    name: str | None = None,
    scheduled_at: datetime | None = None,
    entrants: Sequence[str] | None = None,
) -> None:
    """Change what is not None. Only the name can change once the tournament has started."""
    with _lock_as_host(tournament_id, host) as tournament:
        if name is not None:
            tournament.name = clean_title(name, Tournament.MAX_NAME_LENGTH)
        if (scheduled_at or entrants is not None) and tournament.status != Status.WAITING:
            raise AlreadyStarted(gettext("Its time and seeds are settled once it has started."))
        if scheduled_at and scheduled_at != tournament.scheduled_at:
            require_future("scheduled_at", scheduled_at, within_days=Tournament.MAX_DAYS_AHEAD)
            rescheduling.send(sender=None, tournament=tournament, at=scheduled_at)
            tournament.scheduled_at = scheduled_at
            notices.notify_everyone(notices.RESCHEDULED, tournament, but=host.id)
        if entrants is not None:
            if tournament.is_arena or tournament.admission == Tournament.Admission.QUALIFIED:
                raise Invalid({"entrants": [gettext("This tournament is not seeded by hand.")]})
            check_entrants(tournament, entrants, host)
            seat_entrants(tournament, entrants, by=host.id)


@contextmanager
def _lock_as_host(tournament_id: str, host: User) -> Iterator[Tournament]:
    CHANGES.spend(host.id)
    with lock_tournament(tournament_id) as tournament:
        require_visible_tournament(tournament, host.id)
        require_manager(tournament, host)
        yield tournament

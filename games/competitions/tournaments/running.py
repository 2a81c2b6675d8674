"""Taking a tournament from its start to its end.

Each step is one transaction that works out what is due from the database alone. So any worker can
take the next one, and a step that is cut off is simply taken again.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games import clock
from games.infra.batches import advance_each
from games.infra.bus import get_bus
from games.models import Race

from . import arenas, knockouts, notices
from .events import seeding_knockout
from .legs import call_off_lobbies, open_race
from .locking import lock_tournament, next_deadline
from .models import Leg, Match, Tournament
from .selectors import entries_by_seed, get_tournament, get_visible_tournament

WAKE_TOPIC = "tournaments"
# On SQLite, moves wait for each transaction, so a step does little.
_MATCHES_PER_STEP = 2
_STEPS_PER_TURN = 4  # before another tournament has its turn

Status = Tournament.Status


def wake_tournament_loop() -> None:
    get_bus().publish(WAKE_TOPIC, {})


def advance_all() -> bool:
    """Give a turn to each tournament that has work to do. Return whether there was any."""
    if clock.is_stopped():
        return False
    due = Tournament.objects.filter(due__lte=clock.now()).values_list("pk", flat=True)
    ids = {*due, *_between_races().values_list("tournament", flat=True)}
    return bool(advance_each(advance_tournament, ids))


def advance_tournament(tournament_id: str) -> None:
    """Start or end a tournament if it is time, count its ended races, and open its next ones."""
    idle = _between_races().filter(tournament=tournament_id)
    due = Tournament.objects.filter(pk=tournament_id, due__lte=clock.now())
    for _ in range(_STEPS_PER_TURN):
        if clock.is_stopped() or not (idle.exists() or due.exists()):
            return
        due = due.none()
        with lock_tournament(tournament_id) as tournament:
            _apply_deadline(tournament)
            for match in idle.select_related("first", "second").order_by("id")[:_MATCHES_PER_STEP]:
                _advance_match(tournament, match)
            add_matches_or_finish(tournament)


def advance_for_a_request(tournament_id: str, viewer_id: str | None) -> Tournament:
    """Return a tournament that the viewer may see, with what is due done, unless that is a lot."""
    tournament = get_visible_tournament(tournament_id, viewer_id)
    if tournament.status not in Tournament.LIVE:
        return tournament
    advance_tournament(tournament.id)
    return get_tournament(tournament.id)


def start(tournament: Tournament) -> bool:
    """Start a locked tournament. Return False if it is a knockout with fewer than two entrants."""
    if tournament.is_arena:
        tournament.ends_at = clock.now() + timedelta(minutes=tournament.minutes or 0)
    else:
        seeding_knockout.send(sender=None, tournament=tournament)
        if len(entries_by_seed(tournament)) < 2:
            return False
        knockouts.draw(tournament)
    transaction.on_commit(wake_tournament_loop)
    tournament.status, tournament.started_at = Status.RUNNING, clock.now()
    add_matches_or_finish(tournament)
    return True


def add_matches_or_finish(tournament: Tournament) -> None:
    rules = arenas if tournament.is_arena else knockouts
    if tournament.status == Status.RUNNING and rules.add_matches(tournament):
        tournament.status, tournament.finished_at = Status.FINISHED, clock.now()
        notices.notify_everyone(notices.FINISHED, tournament)


def stop_pairing(arena: Tournament) -> None:
    """Close a running arena. It finishes once the races that are under way have."""
    arena.is_closing = arena.has_news = True
    arena.ends_at = min(arena.ends_at or clock.now(), clock.now())
    call_off_lobbies(arena.matches.filter(outcome=""))


def call_off(tournament: Tournament, *, by: str | None = None) -> None:
    """Cancel a locked tournament. Races under way are played out, and count for nothing."""
    if tournament.status in Tournament.LIVE:
        tournament.status, tournament.finished_at = Status.CANCELLED, clock.now()
        unfinished = tournament.matches.filter(outcome="")
        call_off_lobbies(unfinished)
        unfinished.update(outcome=Match.Outcome.MISSED)
        notices.notify_everyone(notices.CANCELLED, tournament, but=by)


def _between_races() -> QuerySet[Match]:
    """Return the undecided matches that have no live race, and need not wait for one."""
    live = Leg.objects.filter(match=OuterRef("pk"), race__status__in=Race.LIVE)
    has_turn = Q(not_before=None) | Q(not_before__lte=clock.now())
    return Match.objects.filter(~Exists(live), has_turn, outcome="")


def _apply_deadline(tournament: Tournament) -> None:
    deadline = next_deadline(tournament)
    if deadline is None or deadline > clock.now():
        return
    if tournament.status == Status.RUNNING:
        stop_pairing(tournament)
    elif not (tournament.scheduled_at and start(tournament)):
        call_off(tournament)


def _advance_match(tournament: Tournament, match: Match) -> None:
    ended = match.legs.filter(is_settled=False).select_related("race").first()
    if ended:
        match.legs.update(is_settled=True)
    (arenas if tournament.is_arena else knockouts).settle(tournament, match, ended)
    if not match.outcome:
        open_race(tournament, match)
    tournament.has_news = True

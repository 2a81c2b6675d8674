"""Joining, leaving and pausing, and the host's choice of entrants."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from games import clock
from games.accounts.selectors import has_blocked, refuse_if_blocked
from games.competitions.clubs.selectors import member_ids, require_member
from games.competitions.clubs.services import CHANGES
from games.errors import AlreadyStarted, Forbidden, Invalid, NotAPlayer, RaceFull, TournamentOver
from games.infra.lookup import is_id
from games.models import User

from . import notices
from .legs import call_off_lobbies
from .locking import lock_tournament
from .models import Entry, Match, Tournament
from .running import add_matches_or_finish
from .selectors import require_manager, require_visible_tournament


def join(tournament_id: str, user: User) -> None:
    """Enter a tournament, or come back to an arena after a pause."""
    CHANGES.spend(user.id)
    with lock_tournament(tournament_id) as tournament:
        require_visible_tournament(tournament, user.id)
        if tournament.status not in Tournament.LIVE or tournament.is_closing:
            raise TournamentOver
        entry = tournament.entries.filter(user=user).first()
        if entry and entry.status == Entry.Status.PLAYING:
            return
        _check_join(tournament, user, entry)
        entry = entry or Entry(tournament=tournament, user=user)
        entry.status = Entry.Status.PLAYING
        if tournament.is_arena and not _open_matches(tournament, user.id).exists():
            entry.waiting_since = clock.now()
        entry.save()
        notices.retract_pause(tournament, user.id)
        tournament.has_news = True
        add_matches_or_finish(tournament)


def leave(tournament_id: str, user: User, leaver_id: str | None = None) -> None:
    """Leave a knockout, or pause in an arena. Its host can pass `leaver_id` to remove someone."""
    CHANGES.spend(user.id)
    leaver_id = leaver_id or user.id
    with lock_tournament(tournament_id) as tournament:
        require_visible_tournament(tournament, user.id)
        if is_removal := leaver_id != user.id:
            require_manager(tournament, user)
            if not (is_id(leaver_id) and tournament.entries.filter(user=leaver_id).exists()):
                raise NotAPlayer(gettext("That user is not in this tournament."))
        withdraw(tournament, leaver_id, is_removal=is_removal)


def withdraw(tournament: Tournament, user_id: str, *, is_removal: bool) -> None:
    """Take a user out of a locked tournament. A race that they have begun is played out."""
    entry = tournament.entries.filter(user=user_id).exclude(status=Entry.Status.REMOVED).first()
    if entry is None or tournament.status not in Tournament.LIVE:
        return
    is_running = tournament.status == Tournament.Status.RUNNING
    if is_removal:
        entry.status = Entry.Status.REMOVED
        notices.notify_users(notices.SEAT_LOST, tournament, [user_id])
    else:
        entry.status = (
            Entry.Status.PAUSED if tournament.is_arena and is_running else Entry.Status.LEFT
        )
    entry.save(update_fields=["status"])
    tournament.has_news = True
    call_off_lobbies(_open_matches(tournament, user_id))
    add_matches_or_finish(tournament)


def check_entrants(tournament: Tournament, user_ids: Sequence[str], host: User) -> None:
    """Raise `Invalid` unless this host may keep seats for all of these users."""
    users = User.objects.filter(is_active=True, house_level=None)
    found = users.in_bulk([*filter(is_id, user_ids)])
    members = member_ids(tournament.club) if tournament.club else None
    entered = set(tournament.entries.values_list("user", flat=True))
    for at, user_id in enumerate(user_ids):
        if user_id in user_ids[:at]:
            problem = gettext("Entrant %(number)s is in the list twice.")
        elif user_id not in found:
            problem = gettext("Entrant %(number)s is not the id of a player.")
        elif members is not None and user_id not in members:
            problem = gettext("Entrant %(number)s is not a member of the club.")
        elif members is None and user_id not in entered and _is_unwilling(found[user_id], host):
            problem = gettext("Entrant %(number)s does not take invitations from you.")
        else:
            continue
        raise Invalid({"entrants": [problem % {"number": at + 1}]})


def seat_entrants(
    tournament: Tournament, user_ids: Sequence[str], *, by: str | None = None
) -> None:
    """Make these users a waiting knockout's entrants, best seed first. Any who left stay out."""
    entries = {entry.user_id: entry for entry in tournament.entries.all()}
    playing = {key for key, entry in entries.items() if entry.status == Entry.Status.PLAYING}
    tournament.entries.filter(user__in=playing - {*user_ids}).delete()
    for seed, user_id in enumerate(user_ids, 1):
        entry = entries.get(user_id) or Entry(tournament=tournament, user_id=user_id)
        entry.seed = seed
        if entry.status == Entry.Status.REMOVED:
            entry.status = Entry.Status.PLAYING
        entry.save()
    notices.notify_users(notices.SEAT_LOST, tournament, playing - {*user_ids, by})
    notices.notify_users(notices.SEAT_KEPT, tournament, {*user_ids} - {*entries, by})
    tournament.has_news = True


def _is_unwilling(user: User, host: User) -> bool:
    return user != host and (not user.takes_challenges or has_blocked(user.id, host.id))


def _open_matches(tournament: Tournament, user_id: str) -> QuerySet[Match]:
    return tournament.matches.filter(Q(first=user_id) | Q(second=user_id), outcome="")


def _check_join(tournament: Tournament, user: User, entry: Entry | None) -> None:
    if tournament.status == Tournament.Status.RUNNING and not tournament.is_arena:
        raise AlreadyStarted(gettext("This knockout has started, but you can watch."))
    if entry and entry.status == Entry.Status.REMOVED:
        raise Forbidden(gettext("The host has removed you, but you can watch."))
    if tournament.bots and not user.bot:
        raise Forbidden(gettext("Only bots can play in this tournament, but you can watch."))
    if user.bot and tournament.public and not tournament.bots:
        raise Forbidden(gettext("A bot cannot play in a public tournament for people."))
    if tournament.club:
        require_member(tournament.club, user.id)
    if tournament.host_id:
        refuse_if_blocked(user, host_id=tournament.host_id)
    if tournament.admission != Tournament.Admission.OPEN and not entry:
        raise Forbidden(
            gettext("The seats of this knockout are kept for others, but you can watch.")
        )
    limit = Tournament.MAX_ENTRANTS[tournament.format]
    if tournament.entries.filter(status__in=Entry.IN).exclude(user=user).count() >= limit:
        raise RaceFull(
            gettext("It has its %(limit)s players, but you can watch.") % {"limit": limit}
        )

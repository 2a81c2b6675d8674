"""Creating, entering and finishing contests. Lock a contest before any of its races."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from games import clock
from games.accounts.names import clean_title
from games.accounts.selectors import refuse_if_blocked
from games.deals.pool import order_deal
from games.deals.services import reserve, reveal
from games.engine.standings import places
from games.engine.views import Json
from games.errors import ContestOver, RaceFull
from games.infra.limits import windows
from games.infra.lookup import by_id
from games.infra.times import require_future
from games.models import Notice, Race, User
from games.notices.services import notify, retract
from games.races.finish import stamp_revealed
from games.races.locking import advance_race, update_races
from games.races.policies import create_attempt

from . import notices
from .models import Contest, Entry
from .news import post_bulletin
from .policy import ContestPolicy
from .selectors import entries_of, get_contest, held_seats, played_games

CONTEST_ENTRIES = windows.Window(
    gettext_noop("Too many games entered in contests from this address: the limit is %(rate)s."),
    "600 per 10 minutes",
)


def create_contest(
    host: User,
    deal_options: Json,
    race_options: Json,
    *,
    closes_at: datetime,
    name: str | None = None,
    play: bool = False,
) -> Contest:
    """Create a contest on a new sealed deal. If `play` is set, reserve a seat for the host."""
    require_future("closes_at", closes_at, within_days=Contest.MAX_DAYS_AHEAD)
    with transaction.atomic():
        name = clean_title(name, Contest.MAX_NAME_LENGTH)
        deal, _ = order_deal(**deal_options)
        reserve(deal, ContestPolicy.kind)
        contest = Contest.objects.create(
            host=host,
            deal=deal,
            name=name,
            seats=race_options["seats"],
            keeps_hosts_seat=play,
            race_options={name: value for name, value in race_options.items() if name != "seats"},
            closes_at=closes_at,
        )
        post_bulletin(contest)
    return contest


def enter(contest_id: str, user: User) -> tuple[Race, bool]:
    """Get or create the user's race in the contest. Return it, and whether it is new."""
    with lock_contest(contest_id) as contest:
        race = contest.races.filter(contest_entry__user=user).first()
        if race and race.status == Race.Status.CANCELLED and contest.closes_at > clock.now():
            # A block or a ban freed their seat before they saw a card, and may have been lifted.
            race.delete()
            retract(Notice.objects.filter(user=user, key=contest.id))
            race = None
        if race is None:
            return _create_entry(contest, user), True
    return advance_race(race.id), False


def advance_contest(contest_id: str) -> Contest:
    """Start or finish the contest's races whose deadlines have passed, and return the contest.

    Finish the contest too if no more games can be played in it.
    """
    contest = get_contest(contest_id)
    if contest.status == Contest.Status.OPEN:
        for race in contest.races.filter(due__isnull=False):
            if race.is_due():
                advance_race(race.id)
        if _is_played_out(contest):
            with lock_contest(contest_id) as contest:
                if contest.status == Contest.Status.OPEN and _is_played_out(contest):
                    _finish(contest)
    return contest


def postpone_closing(contest_id: str, closes_ms: int) -> None:
    with lock_contest(contest_id) as contest:
        contest.closes_at = clock.to_datetime(closes_ms)
        contest.save(update_fields=["closes_at"])
        post_bulletin(contest)
    unbegun = contest.races.filter(status=Race.Status.WAITING)
    people = {contest.host_id, *unbegun.values_list("host", flat=True)}
    notify(notices.POSTPONED, people, contest.id, at=clock.timestamp(contest.closes_at))
    update_races(unbegun, due=closes_ms)


@contextmanager
def lock_contest(contest_id: str) -> Iterator[Contest]:
    with transaction.atomic():
        # The deal is not joined, because PostgreSQL does not reread joined rows after a lock wait.
        yield by_id(
            Contest.objects.select_for_update(no_key=True),
            contest_id,
            gettext_lazy("There is no contest with that id."),
        )


def _create_entry(contest: Contest, user: User) -> Race:
    if contest.status == Contest.Status.FINISHED or contest.closes_at <= clock.now():
        is_full = entries_of(contest).count() >= contest.seats
        raise (
            RaceFull(gettext("Every seat in this contest has played.")) if is_full else ContestOver
        )
    refuse_if_blocked(user, host_id=contest.host_id)
    entrants = list(entries_of(contest).values_list("host", flat=True))
    if len({*entrants, *held_seats(contest, entrants), user.id}) > contest.seats:
        raise RaceFull(gettext("Every seat in this contest is taken, but you can follow it."))
    CONTEST_ENTRIES.spend_for_address()
    columns = {
        "kind": ContestPolicy.kind,
        "details": Entry(contest=contest, user=user),
        **contest.race_options,
    }
    return create_attempt(user, contest.deal, start_by_ms=clock.to_ms(contest.closes_at), **columns)


def _is_played_out(contest: Contest) -> bool:
    statuses = list(entries_of(contest).values_list("status", flat=True))
    # During an outage the contest stays open, because ending the outage may postpone it.
    is_too_late = contest.closes_at <= clock.now() and not clock.is_stopped()
    is_closed = len(statuses) >= contest.seats or is_too_late
    return is_closed and all(status == Race.Status.FINISHED for status in statuses)


def _finish(contest: Contest) -> None:
    games = played_games(contest)
    for game, place in zip(games, places(games), strict=True):
        game.race.contest_entry.place = place
    Entry.objects.bulk_update([game.race.contest_entry for game in games], ["place"])
    contest.status, contest.finished_at = Contest.Status.FINISHED, clock.now()
    contest.save(update_fields=["status", "finished_at"])
    reveal(contest.deal)
    stamp_revealed(contest.races.all())
    post_bulletin(contest)
    for game in games:
        notify(
            notices.PLACED,
            [game.user_id],
            contest.id,
            place=game.race.contest_entry.place,
            players=len(games),
        )
    others = {contest.host_id, *contest.races.values_list("host", flat=True)}
    notify(notices.FINISHED, others - {game.user_id for game in games}, contest.id)

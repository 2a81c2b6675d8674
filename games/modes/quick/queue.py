"""The quick match queue. Players are paired when one of them polls, under one shared lock."""

import math
from collections.abc import Collection, Iterable
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from games import clock
from games.accounts.selectors import blocked_or_blocking_ids
from games.deals.pool import Claim, count_for_retrying_claims, order_deal
from games.engine.ratings import Skill
from games.engine.views import Json
from games.errors import AlreadyStarted, Unavailable
from games.infra.bus import get_bus
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.models import Game, Race, Rating, User
from games.races import lobby
from games.races.locking import advance_race

from .models import Ticket
from .policy import QuickPolicy

QUEUE_JOINS = windows.Window(
    gettext_noop("Too many quick matches from this address: the limit is %(rate)s."),
    "600 per 10 minutes",
)
QUEUE_CALLS = windows.Window(
    gettext_noop("Too many calls to the queue: the limit is %(rate)s."), "600 per minute"
)

TICKET_MS = 30_000
READY_MS = 20_000
SIT_OUT_S = (10, 30, 90, 270)  # the penalty grows with each consecutive match missed
STRIKES_EXPIRE_MS = 60 * 60 * 1000
FIRST_GAP = 200  # in rating points
GAP_DOUBLES_MS = 4000

PAIRED_TOPIC = "paired"  # the bus topic that tells workers of a new pairing

_LOCK = "queue"  # taken before a race's lock


def wait(user: User) -> str | None:
    """Put or keep the user in the quick match queue, and pair them with an opponent if possible.

    Return the id of their race if they have one that has not started, or else None.
    """
    return _wait(user)[0]


def _wait(user: User) -> tuple[str | None, Ticket]:
    with named_lock(_LOCK):
        now, ticket = clock.now_ms(), _ticket_of(user)
        is_new = not ticket.lapses
        if now - ticket.lapses > STRIKES_EXPIRE_MS:
            ticket.strikes = 0
        if race := _advance_match(ticket):
            if race.status in (Race.Status.WAITING, Race.Status.COUNTDOWN):
                return race.id, ticket
            if _is_playing(user, race):
                return None, ticket
            QUEUE_JOINS.spend_for_address()
            _requeue_with_penalty(ticket, race, now)
        elif ticket.lapses <= now:
            QUEUE_JOINS.spend_for_address()
            ticket.since = max(ticket.since, now)
        ticket.rating, ticket.lapses = _rating_of(user), now + TICKET_MS
        if rival := _nearest(ticket, _waiting(now), now):
            _pair(rival, ticket)
        ticket.save(force_insert=is_new)
        return ticket.race_id, ticket


def withdraw(user: User) -> str | None:
    """Take the user out of the queue, and cancel their match unless its countdown has begun.

    Return the race's id if it is counting down, or else None.
    """
    with named_lock(_LOCK):
        _lapse([user.id])
        race = _advance_match(_ticket_of(user))
        if race is None or race.status not in (Race.Status.WAITING, Race.Status.COUNTDOWN):
            return None
        with suppress(AlreadyStarted):
            lobby.leave(race.id, user)
            return None
        return race.id


def ask(user: User) -> Json:
    """Queue the user as `wait` does, and return {"race": the race's id or None}.

    If the user is serving a penalty, "sits_out_s" gives the seconds left.
    """
    race_id, ticket = _wait(user)
    pause_s = _seconds_to_sit_out(ticket)
    return {"race": race_id} | ({"sits_out_s": pause_s} if pause_s else {})


def stop_waiting(user_ids: Collection[str]) -> None:
    """Take these users out of the queue, but keep any match that has been made for them."""
    with named_lock(_LOCK):
        _lapse(user_ids)


def users_to_poll(user_ids: Collection[str]) -> list[User]:
    """Return the queued users who have a match, need their place renewed, or could be paired.

    It takes no lock, and returns no more users to be paired than there are deals available.
    """
    now, due = clock.now_ms(), []
    waiting = _waiting(now)
    # Polling a long queue with no deals would take CPU from the solver that is finding them.
    deals = count_for_retrying_claims() if len(waiting) > 1 else 0
    for ticket in Ticket.objects.filter(user__in=user_ids).select_related("user").order_by("since"):
        if ticket.race_id or ticket.lapses < now + TICKET_MS // 2:
            due.append(ticket.user)
        elif deals and _nearest(ticket, waiting, now):
            due.append(ticket.user)
            deals -= 1
    return due


def sits_out_s(user: User) -> int:
    return _seconds_to_sit_out(_ticket_of(user))


def _seconds_to_sit_out(ticket: Ticket) -> int:
    return max(0, math.ceil((ticket.since - clock.now_ms()) / 1000))


def resume_match(user: User) -> Race | None:
    """Return the user's quick match race, brought up to date, or None if they are not playing."""
    race = _advance_match(_ticket_of(user))
    return race if race and _is_playing(user, race) else None


def _ticket_of(user: User) -> Ticket:
    """Return the user's ticket, or an unsaved one if they have never queued."""
    [ticket] = Ticket.objects.filter(user=user) or [Ticket(since=0, lapses=0)]
    ticket.user = user
    return ticket


def _rating_of(user: User) -> int:
    ratings = Rating.objects.filter(user=user).values_list("shown", flat=True)
    return Skill().shown if user.guest else next(iter(ratings), Skill().shown)


def _lapse(user_ids: Collection[str]) -> None:
    # The row is kept, so that leaving and rejoining does not clear a penalty.
    now = clock.now_ms()
    Ticket.objects.filter(user__in=user_ids, lapses__gt=now).update(lapses=now)


def _advance_match(ticket: Ticket) -> Race | None:
    return advance_race(ticket.race_id) if ticket.race_id else None


def _is_playing(user: User, race: Race) -> bool:
    games = race.roster if race.status == Race.Status.RUNNING else []
    return any(game.user_id == user.id and game.status == Game.Status.PLAYING for game in games)


def _requeue_with_penalty(ticket: Ticket, race: Race, now: int) -> None:
    """Unlink a player's queue ticket from their previous match, so that they can queue again.

    If that match was cancelled because they left or were not ready, make them wait as a penalty.
    """
    ticket.race = None
    if race.status != Race.Status.CANCELLED:
        ticket.since, ticket.strikes = now, 0
        return
    is_ready = dict(race.games.values_list("user", "ready"))
    cancelled_by = min(now, clock.to_ms(race.created_at) + READY_MS)
    has_left, was_left = ticket.pk not in is_ready, len(is_ready) == 1
    is_at_fault = has_left or not (was_left or is_ready[ticket.pk])
    if is_at_fault and now - cancelled_by <= STRIKES_EXPIRE_MS:
        ticket.strikes = min(ticket.strikes + 1, len(SIT_OUT_S))
        ticket.since = max(now, cancelled_by + SIT_OUT_S[ticket.strikes - 1] * 1000)
    elif now > cancelled_by + TICKET_MS:  # otherwise their wait so far still counts
        ticket.since = now


def _waiting(now: int) -> QuerySet[Ticket]:
    tickets = Ticket.objects.filter(race=None, lapses__gt=now, since__lte=now, user__is_active=True)
    return tickets.select_related("user").order_by("since")


def _nearest(ticket: Ticket, waiting: Iterable[Ticket], now: int) -> Ticket | None:
    """Return the waiting ticket that is closest in rating and within the allowed gap, if any.

    The allowed gap grows with the longer of the two players' waits.
    """
    if ticket.since > now:
        return None

    def gap(other: Ticket) -> int:
        return abs(other.rating - ticket.rating)

    def reach(other: Ticket) -> float:
        doublings = (now - min(other.since, ticket.since)) / GAP_DOUBLES_MS
        return FIRST_GAP * math.exp2(min(doublings, 10))

    # Bots are paired only with bots, and people only with people.
    alike = (each for each in waiting if each.pk != ticket.pk and each.user.bot == ticket.user.bot)
    near = [other for other in alike if gap(other) <= reach(other)]
    unwelcome = blocked_or_blocking_ids(ticket.pk) if near else set()
    return min((other for other in near if other.pk not in unwelcome), key=gap, default=None)


def _pair(first: Ticket, second: Ticket) -> None:
    try:
        deal, _ = order_deal(winnable=True, claim=Claim.CAN_WAIT)
    except Unavailable:
        if settings.POOL_SIZE:
            return  # both keep waiting while the pool refills
        raise
    first.race = second.race = lobby.create_race(
        first.user,
        deal,
        others=[second.user],
        kind=QuickPolicy.kind,
        undo="safe",
        public=True,
        due=clock.now_ms() + READY_MS,
    )
    first.save(update_fields=["race"])
    paired = {"users": [first.pk, second.pk], "race": first.race_id}
    transaction.on_commit(lambda: get_bus().publish(PAIRED_TOPIC, paired))

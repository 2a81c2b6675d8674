"""Creating a race, and what its players and host can do before it starts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils.translation import gettext

from games import clock
from games.errors import AlreadyStarted, DealUsed, Forbidden, NoPlayers, NotAPlayer
from games.infra import bulletins
from games.models import Deal, Race, User

from . import notices, raceclock, readiness, schedule, seating
from .finish import cancel
from .kinds import policy_for, policy_of, restricting_race_id
from .locking import changing, lock_race
from .news import record_bulletin
from .seats import get_game
from .selectors import seated_ids


def create_race(
    host: User,
    deal: Deal,
    *,
    play: bool = True,
    others: Sequence[User] = (),
    details: Model | None = None,
    made_from: Race | None = None,
    **columns: Any,
) -> Race:
    """Create and return a race whose players are `others` and, if `play` is set, the host.

    `details` is an unsaved row of the mode's own model, which is linked to the race and saved.
    `made_from` is an earlier race that the new one gives information about, as a rematch does.
    Anyone who may not see the earlier race may not see the new one.
    """
    raceclock.sync_from_database()
    race = Race(host=host, deal=deal, sealed=deal.sealed, **columns)
    race.restored = deal.restored and deal.sealed
    race.shares_deal = deal.sealed and bool(deal.reserved_for)
    if race.shares_deal and deal.reserved_for != race.kind:
        raise DealUsed(policy_for(deal.reserved_for).reserved_deal_error)
    own_policy = policy_of(race)
    race.restricted_by_id = restricting_race_id(made_from) if made_from else None
    race.public = race.public and not restricting_race_id(race)
    if details:
        details.race = race  # type: ignore[attr-defined]
    if play:
        own_policy.check_join(race, host)
    race.deadline_ms, race.roster = race.time_limit_s * 1000, []
    if race.scheduled_at:
        race.due = clock.to_ms(race.scheduled_at)
    race.due = race.due or clock.to_ms(race.created_at) + schedule.LOBBY_LIFETIME_MS
    try:
        with transaction.atomic():
            race.save(force_insert=True)
            if details:
                details.save(force_insert=True)
            seating.create_games(race, [host, *others] if play else others)
            if others:
                with changing(race):
                    seating.note_arrivals(race)
            else:
                transaction.on_commit(partial(bulletins.send, record_bulletin(race)))
    except IntegrityError:
        _refuse_if_deal_is_used(race)
        raise
    return race


def join(race_id: str, user: User) -> Race:
    with lock_race(race_id) as race:
        if user.id not in seated_ids(race):
            seating.take_seat(race, user)
    return race


def set_ready(
    race_id: str, user: User, ready: bool = True, *, while_connected: bool = False
) -> Race:
    with lock_race(race_id) as race:
        seating.refuse_if_cancelled(race)
        game = get_game(race, user.id)
        if race.status == Race.Status.WAITING:
            if game.ready != ready:
                race.touch(reload_roster=False)
            game.ready = ready
            game.ready_until = readiness.new_lease() if ready and while_connected else None
            game.ready_while_connected = while_connected
            game.save(update_fields=["ready", "ready_until", "ready_while_connected"])
            seating.count_down_if_all_ready(race)
    return race


def leave(
    race_id: str, user: User, leaver_id: str | None = None, *, stay_host: bool = False
) -> Race:
    """Free the seat that the user has, or that is kept for them.

    The host can pass `leaver_id` to remove another player.
    """
    leaver_id = leaver_id or user.id
    is_removal = leaver_id != user.id
    with lock_race(race_id) as race:
        if is_removal:
            require_host(race, user, gettext("Only the host can remove another player."))
        if race.status in (Race.Status.FINISHED, Race.Status.CANCELLED):
            return race
        if leaver_id not in (*seated_ids(race), race.host_id, *race.invited):
            raise NotAPlayer(gettext("That user has no seat here.") if is_removal else None)
        if race.status != Race.Status.WAITING:
            raise AlreadyStarted(
                gettext("The race has started, so its seats are settled. A player can stop.")
            )
        policy = policy_of(race)
        policy.check_leave(race, stay_host=stay_host)
        seating.free_seat(race, leaver_id, is_removal=is_removal)
        if leaver_id == race.host_id and policy.host_is_replaced and not stay_host:
            _replace_host_or_cancel(race)
        if is_removal and policy.sends_removal_notice:
            notices.notify_users(notices.REMOVED, race, [leaver_id])
        policy.on_leave(race, leaver_id, is_removal=is_removal)
        seating.update_rated(race)
        seating.count_down_if_all_ready(race)  # the others may have waited only for this player
    return race


def start(race_id: str, user: User, *, ready_only: bool = False) -> Race:
    """Begin the countdown with everyone seated or, if `ready_only`, the host and ready players."""
    with lock_race(race_id) as race:
        require_host(race, user, gettext("Only the host can start the race."))
        seating.refuse_if_cancelled(race)
        if race.status != Race.Status.WAITING:
            return race
        is_ready = dict(race.games.values_list("user", "ready"))
        starters = {
            each for each in is_ready if not ready_only or is_ready[each] or each == user.id
        }
        policy_of(race).check_start(race, starters, ready_only=ready_only)
        if not starters:
            raise NoPlayers(gettext("Nobody is ready yet.") if ready_only else None)
        schedule.leave_out(race, is_ready.keys() - starters)
        seating.update_rated(race)
        if starters != {user.id}:  # a lone host must not score points for absent players
            race.absent = len(is_ready) - len(starters)
        schedule.begin_countdown(race)
    return race


def require_host(race: Race, user: User, refusal: str) -> None:
    policy_of(race).check_host_power(race)
    if user.id != race.host_id:
        raise Forbidden(refusal)


def _replace_host_or_cancel(race: Race) -> None:
    if heir := race.games.filter(user__house_level=None).first():  # a house bot cannot host
        race.host_id = heir.user_id
    else:
        cancel(race)


def _refuse_if_deal_is_used(race: Race) -> None:
    """Raise `DealUsed` if another race already uses this race's sealed deal."""
    constraints = {each.name: each for each in Race._meta.constraints}
    try:
        constraints["sealed_deal_serves_one_race"].validate(Race, race)
    except ValidationError:
        raise DealUsed from None

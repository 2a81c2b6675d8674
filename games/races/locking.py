"""Changing a race under its row lock, and publishing the change after the commit."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db import transaction
from django.db.models import F, JSONField, QuerySet
from django.utils.translation import gettext_lazy

from games.engine.views import Json, game_view
from games.infra import bulletins
from games.infra.lookup import by_id
from games.models import Race

from . import broadcast, events, notices, raceclock, schedule
from .kinds import policy_of
from .news import record_bulletin
from .seats import opening_state
from .selectors import get_race, race_view

logger = logging.getLogger(__name__)

_BEFORE_THE_START = (Race.Status.WAITING, Race.Status.COUNTDOWN)
_COLUMNS = [field.attname for field in Race._meta.concrete_fields]
_JSON_COLUMNS = [field.attname for field in Race._meta.fields if isinstance(field, JSONField)]


class _HeldLocks(threading.local):
    def __init__(self) -> None:
        self.race_ids: set[str] = set()


_held = _HeldLocks()


@contextmanager
def lock_race(race_id: str, *, as_of_ms: int | None = None, publish: bool = True) -> Iterator[Race]:
    """Lock the race's row, yield the race, and save what the block changes.

    First start, finish or cancel the race if a deadline has passed (by `as_of_ms`, if given). A
    change to any column but `due` increments `version` and is published. After changing the race's
    games, call `race.touch()`.
    """
    while True:
        with _saving_changes(race_id) as change:
            if not change.race.is_due(as_of_ms):
                change.publish = publish
                yield change.race
                return
            # Deadlines get their own transaction, so a refusal in the block cannot undo them.
            schedule.apply_deadlines(change.race)


def advance_race(race_id: str, *, publish: bool = True) -> Race:
    """Start, finish or cancel the race if a deadline has passed, and return the race.

    The race is locked only in that case.
    """
    race = get_race(race_id)
    if race.is_due():
        return advance_due_race(race_id, publish=publish)
    schedule.reveal_if_due(race)
    return race


def advance_due_race(race_id: str, *, publish: bool = True) -> Race:
    """Lock a race whose deadline has passed, start, finish or cancel it, and return it."""
    with _saving_changes(race_id) as change:
        change.publish = publish
        schedule.apply_deadlines(change.race)
    schedule.reveal_if_due(change.race)
    return change.race


def update_races(races: QuerySet[Race], **columns: Any) -> None:
    """Set `columns` on many races with one UPDATE, for when locking each would take too long.

    Nothing is published. The sockets' periodic check finds the new version within seconds.
    """
    races.update(version=F("version") + 1, **columns)


class _Change:
    """A snapshot of a race's columns, used to save and announce what changes afterwards."""

    def __init__(self, race: Race) -> None:
        self.race, self.publish = race, True
        self._before = _columns(race)
        self._before |= {name: deepcopy(self._before[name]) for name in _JSON_COLUMNS}
        self._bulletin: Json | None = None

    def save(self) -> None:
        after = _columns(self.race)
        changed = {name for name, value in self._before.items() if after[name] != value}
        if changed - {"due"}:
            self.race.version = self._before["version"] + 1
            changed.add("version")
        self.race.save(update_fields=changed)
        if "status" in changed:
            notices.notify_of_status(self.race, self._before["status"])
        if changed & Race.NEWSWORTHY or self.race.leavers is not None:
            self._bulletin = record_bulletin(self.race)

    def announce(self) -> None:
        race, bulletin, old_status = self.race, self._bulletin, self._before["status"]
        just_started = race.has_started and old_status in _BEFORE_THE_START
        if just_started:  # This comes first, so that the seats are cached before anyone can move.
            events.race_started.announce(race=race)
        if self.publish and race.version != self._before["version"]:
            transaction.on_commit(lambda: _publish(race, just_started, bulletin), robust=True)
        elif bulletin:
            transaction.on_commit(lambda: bulletins.send(bulletin, race_view(race)), robust=True)
        if race.status == old_status:
            return
        fields = {"race": race.id, "status": race.status}
        transaction.on_commit(lambda: logger.info("Race changed", extra={"fields": fields}))
        if race.status == Race.Status.FINISHED:
            events.race_finished.announce(race=race)
        elif race.status == Race.Status.CANCELLED:
            events.race_cancelled.announce(race=race)


@contextmanager
def changing(race: Race) -> Iterator[_Change]:
    """Save the block's changes to `race`, and publish them after the commit.

    The current transaction must already have locked or created the race.
    """
    change = _Change(race)
    _held.race_ids.add(race.id)
    try:
        yield change
    finally:
        _held.race_ids.remove(race.id)
    change.save()
    change.announce()


@contextmanager
def _saving_changes(race_id: str) -> Iterator[_Change]:
    if race_id in _held.race_ids:
        raise RuntimeError("This race is locked already, and two copies would undo each other.")
    raceclock.sync_from_database()
    with transaction.atomic(), changing(_select_for_update(race_id)) as change:
        yield change


def _select_for_update(race_id: str) -> Race:
    # Without `no_key`, PostgreSQL would also block writes of rows that refer to the race.
    races = Race.objects.select_related("deal").select_for_update(of=["self"], no_key=True)
    return by_id(races, race_id, gettext_lazy("There is no race with that id."))


def _columns(race: Race) -> dict[str, Any]:
    return {name: vars(race)[name] for name in _COLUMNS}


def _publish(race: Race, just_started: bool, bulletin: Json | None) -> None:
    is_running = race.status == Race.Status.RUNNING
    is_at_the_deal = just_started and is_running and policy_of(race).starts_from_the_deal
    opening = game_view(opening_state(race)) if is_at_the_deal else None
    view = race_view(race)
    broadcast.publish_race(view, opening)
    if bulletin:
        bulletins.send(bulletin, view)

"""The one way to change a race's row: under its lock, with watchers told after the commit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from games.engine.views import game_view
from games.infra.db import writing
from games.infra.lookup import by_id
from games.models import Race

from . import broadcast
from .seats import opening_state
from .selectors import race_view

logger = logging.getLogger(__name__)


@contextmanager
def changing(race_id: str, *, announce: bool = True) -> Iterator[Race]:
    """Lock the race and save what the block changes. Watchers are told if `version` rose."""
    with writing():
        # Without `no_key`, PostgreSQL would also hold up rows that merely refer to the race.
        locked = Race.objects.select_related("deal").select_for_update(of=["self"], no_key=True)
        race = by_id(locked, race_id)
        version, due, status = race.version, race.due, race.status
        yield race
        if (race.version, race.due) != (version, due):
            race.save(force_update=True)
    if race.status != status:
        fields = {"race": race.id, "status": race.status}
        transaction.on_commit(partial(logger.info, "Race changed", extra={"fields": fields}))
    if announce and race.version != version:
        just_started = race.status == Race.Status.RUNNING != status
        transaction.on_commit(partial(_announce, race, just_started), robust=True)


def _announce(race: Race, just_started: bool) -> None:
    opening = game_view(opening_state(race)) if just_started and not race.practice else None
    broadcast.publish_race(race_view(race), opening)

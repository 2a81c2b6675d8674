"""Moderation's receivers for finished races, account deletion and data export."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import erasing_user, exporting_user
from games.engine.views import Json
from games.models import Game, Race, Report, User
from games.races.events import race_finished

from . import reports, screening
from .selectors import report_view


@receiver(race_finished)
def flag_and_screen_games(race: Race, **kwargs: Any) -> None:
    for game in race.roster if race.sealed else ():
        if game.held == Game.Held.PACE and not game.user.guest:
            note = "It was played faster than a person can see new cards and use them."
            reports.flag(game.user, Report.Reason.PACE, race, note)
        if race.rated and not (game.user.bot or game.held):
            screening.queue_screening(game)


@receiver(erasing_user)
def erase_reports_and_messages(user: User, **kwargs: Any) -> None:
    """Erase reports and messages that may name the user, but keep the audit log's rows."""
    user.reports.all().delete()
    user.reports_made.update(note="")
    user.sanctions.update(message="", values={})


@receiver(exporting_user)
def export_reports(user: User, origin: str, **kwargs: Any) -> Json:
    return {"reports": [report_view(each) for each in user.reports_made.order_by("created_at")]}

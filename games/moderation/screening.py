"""Measuring rated games in the background, and flagging suspicious players for moderators."""

from django.db import transaction
from django.db.models import QuerySet

from games.analysis.queue import polled_jobs
from games.infra import offload
from games.infra.bus import get_bus
from games.models import Game, Report, Screening
from games.races.holds import pace_of
from games.races.seats import moves_played

from . import reports, suspicion

JOBS_TOPIC = "screenings"
_MIN_MOVES = 20


def queue_screening(game: Game) -> None:
    if game.seq >= _MIN_MOVES:
        Screening.objects.get_or_create(game=game)
        get_bus().publish(JOBS_TOPIC, {})


def waiting_screenings() -> QuerySet[Screening]:
    return Screening.objects.filter(is_taken=False)


def screen_next() -> bool:
    """Check the newest queued game for signs of cheating. The check is not retried after a crash.

    Return False, doing nothing, if no game is queued or a user is waiting for a race analysis.
    """
    waiting = waiting_screenings().select_related("game__race__deal", "game__user")
    if not (job := waiting.last()) or polled_jobs().exists():
        return False
    with transaction.atomic():
        if not Screening.objects.filter(pk=job.pk, is_taken=False).update(is_taken=True):
            return True
    game, deal = job.game, job.game.race.deal
    try:
        found = offload.ask_solver("screen_game", deal.variant, deal.seed, moves_played(game))
    except offload.Busy:
        Screening.objects.filter(pk=job.pk).update(is_taken=False)
        raise
    job.is_taken, job.unevenness = True, pace_of(game.race, game).unevenness
    job.choices, job.agreed = found
    job.save()
    _flag_if_suspect(game)
    return True


def _flag_if_suspect(game: Game) -> None:
    """File an automatic report if the player's recent games suggest help from a program.

    Games from before the last closed report of the same kind are ignored, as already judged.
    """
    screened = Screening.objects.filter(game__user=game.user, choices__isnull=False).order_by("-pk")
    tests = {Report.Reason.EVEN: suspicion.even_pace, Report.Reason.AGREEMENT: suspicion.agreement}
    for reason, find in tests.items():
        closed = game.user.reports.filter(reason=reason, closed_at__isnull=False)
        judged = closed.order_by("closed_at").last()
        games = screened.filter(game__race__created_at__gt=judged.closed_at) if judged else screened
        if evidence := find(list(games[: suspicion.GAMES_JUDGED])):
            reports.flag(game.user, reason, game.race, evidence)

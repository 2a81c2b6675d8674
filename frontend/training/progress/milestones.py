"""The sentences that say what a finished game meant: a personal best, a rung or a streak."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from games import clock
from games.bots.levels import LEVELS
from games.models import Game
from games.modes.daily.selectors import par_of, streak
from games.profiles.records import wins_that_set_times
from games.training.progress.models import PlayedGame


def milestones(game: Game) -> list[str]:
    return [*_personal_best(game), *_ladder(game), *_daily(game)] if game.place else []


def _personal_best(game: Game) -> Iterator[str]:
    if game.status != Game.Status.WON:
        return
    wins = wins_that_set_times(game.user.games.filter(race__deal__variant=game.race.deal.variant))
    times = list(wins.filter(pk__lte=game.pk).order_by("best_ms", "pk")[:2])
    if times[:1] != [game]:
        return
    values = {"time": clock.stopwatch(game.best_ms)}
    if len(times) == 1:
        yield gettext("A personal best: %(time)s is your time to beat.") % values
    else:
        values["before"] = clock.stopwatch(times[1].best_ms)
        yield gettext("A personal best: %(time)s, down from %(before)s.") % values


def _ladder(game: Game) -> Iterator[str]:
    played = PlayedGame.objects.filter(game=game).first()
    if not (played and played.rating_before and played.rating_after):
        return
    if played.climbed_a_rung:
        values = {"level": played.bot_level, "levels": len(LEVELS)}
        yield gettext("You have climbed rung %(level)s of %(levels)s on the ladder.") % values
    if gain := played.rating_after - played.rating_before:
        rating = {"rating": played.rating_after, "change": f"{gain:+}".replace("-", "−")}
        yield gettext("Your practice rating is now %(rating)s (%(change)s).") % rating


def _daily(game: Game) -> Iterator[str]:
    attempt = getattr(game.race, "daily_attempt", None) or getattr(game.race, "late_try", None)
    if attempt is None:
        return
    if par := par_of(attempt.day):
        beaten = sum((-game.best, game.best_ms) < (-bot["best"], bot["best_ms"]) for bot in par)
        yield gettext("House bots beaten: %(beaten)s of %(bots)s.") % {
            "beaten": beaten,
            "bots": len(par),
        }
    if game.race.sealed and game.best and (days := streak(game.user, attempt.day)):
        yield ngettext("Your streak is %(count)s day.", "Your streak is %(count)s days.", days) % {
            "count": days
        }

"""Bringing a player's progress up to date with their games, when they come to read it.

Finishing a race does no work here, so a player who never looks costs nothing.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import date, timedelta
from itertools import takewhile
from statistics import median

from django.db.models import QuerySet

from games import clock
from games.infra.locks import named_lock
from games.models import Game, Race, User
from games.races.kinds import all_policies, policy_of

from .ladder import climb
from .models import NEW_PLAYER, PlayedGame, Standing, Week

_MIN_LADDER_LIMIT_S = 300
_BATCH_SIZE = 500  # On SQLite, moves wait for each transaction.
# On PostgreSQL a game can be committed after one with a later id, though never by this long.
_COMMITTED_WITHIN = timedelta(minutes=1)


def lock_progress(user_id: str) -> AbstractContextManager[None]:
    return named_lock(f"progress of {user_id}")


def catch_up(user: User) -> Standing:
    """Read the user's newly finished games into their progress, and return their standing."""
    standing = Standing.objects.filter(user=user).first() or Standing(user=user)
    while _unread(standing).exists() or standing.record_version != user.record_version:
        with lock_progress(user.id):
            if not User.objects.undeleted().filter(pk=user.pk).exists():
                break  # Their progress was erased while this waited for the lock.
            standing, _ = Standing.objects.get_or_create(user=user)
            if standing.record_version != user.record_version:
                _redo_ladder(standing, user)
                total_weeks(user.id, user.weeks.values_list("start", flat=True))
            _read_batch(standing)
            standing.save()
    return standing


def _unread(standing: Standing) -> QuerySet[Game]:
    """Return the finished games that count and are not read yet. Practice and hints never count."""
    games = Game.objects.filter(user=standing.user_id, pk__gt=standing.read_until, played=None)
    kinds = [policy.kind for policy in all_policies() if policy.starts_from_the_deal]
    return games.filter(place__isnull=False, race__hinted=False, race__kind__in=kinds)


def _read_batch(standing: Standing) -> None:
    games = list(_unread(standing).select_related("race__deal")[:_BATCH_SIZE])
    bots = Game.objects.filter(
        race__in=[game.race_id for game in games if _may_count_for_ladder(game.race)],
        user__house_level__isnull=False,
    )
    bot_by_race = {bot.race_id: bot for bot in bots.select_related("user")}
    rows = []
    for game in games:
        rows.append(_played(game))
        if bot := bot_by_race.get(game.race_id):
            rows[-1].bot_level = bot.user.house_level
            rows[-1].beat_bot = None if game.place == bot.place else game.place == 1
            climb(standing, rows[-1], is_held=bool(game.held))
    PlayedGame.objects.bulk_create(rows)
    total_weeks(standing.user_id, {row.week for row in rows})
    if games:
        standing.read_until = _last_settled_id(standing, games[-1].pk)


def _may_count_for_ladder(race: Race) -> bool:
    """Return whether the race is long enough to show who plays better, on cards nobody knew."""
    is_long_enough = race.seats == 2 and race.time_limit_s >= _MIN_LADDER_LIMIT_S
    return is_long_enough and _is_unseen_duchess(race)


def _is_unseen_duchess(race: Race) -> bool:
    is_unseen = race.sealed and not race.shares_deal and not race.open_boards
    return is_unseen and race.deal.variant == "duchess"


def _played(game: Game) -> PlayedGame:
    day = (game.race.starts_at or game.race.created_at).date()
    is_cleared = game.status == Game.Status.WON
    has_a_time = is_cleared and policy_of(game.race).is_timed and _is_unseen_duchess(game.race)
    return PlayedGame(
        game=game,
        user_id=game.user_id,
        week=day - timedelta(days=day.weekday()),
        is_cleared=is_cleared,
        clear_ms=game.best_ms if has_a_time else None,
    )


def _last_settled_id(standing: Standing, last_read: int) -> int:
    """Return the id up to which none of the user's games will need reading again."""
    games = Game.objects.filter(user=standing.user_id, pk__gt=standing.read_until)
    began_by = clock.now() - _COMMITTED_WITHIN
    unread = set(_unread(standing).filter(pk__lte=last_read).values_list("pk", flat=True))
    rows = games.filter(pk__lte=last_read).values_list("pk", "race__status", "race__starts_at")
    settled = takewhile(
        lambda row: (
            row[1] not in Race.LIVE and row[0] not in unread and (row[2] or began_by) <= began_by
        ),
        rows,
    )
    return max((row[0] for row in settled), default=standing.read_until)


def _redo_ladder(standing: Standing, user: User) -> None:
    """Work the ladder out again, because one of the user's results was held or released."""
    standing.mu, standing.sigma, standing.rungs = NEW_PLAYER.mu, NEW_PLAYER.sigma, {}
    standing.climbed, standing.record_version = 0, user.record_version
    races = user.played_games.filter(bot_level__isnull=False).select_related("game")
    for played in (rows := list(races.order_by("pk"))):
        climb(standing, played, is_held=bool(played.game.held))
    PlayedGame.objects.bulk_update(rows, ["climbed_a_rung", "rating_before", "rating_after"], 200)


def total_weeks(user_id: str, starts: Iterable[date]) -> None:
    """Work out these weeks' totals again. The caller holds the user's progress lock."""
    for start in starts:
        games = PlayedGame.objects.filter(user=user_id, week=start)
        results = list(games.values_list("is_cleared", "clear_ms", "game__held"))
        times = [ms for _, ms, held in results if ms is not None and not held]
        studied = list(games.filter(study=PlayedGame.Study.DONE))
        by_difficulty: dict[str, list[int]] = {}
        for each in studied:
            count, cleared = by_difficulty.get(each.difficulty, (0, 0))
            by_difficulty[each.difficulty] = [count + 1, cleared + each.is_cleared]
        totals = {
            "games": len(results),
            "cleared": sum(is_cleared for is_cleared, *_ in results),
            "median_ms": round(median(times)) if times else None,
            "studied": len(studied),
            "points": sum(sum(each.points.values()) for each in studied),
            "by_difficulty": by_difficulty,
        }
        Week.objects.update_or_create(user_id=user_id, start=start, defaults=totals)

"""Queries for races, and their public JSON views. Only `open_board_view` shows a player's cards."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext_lazy

from games import clock
from games.accounts.selectors import user_view, user_views
from games.deals.selectors import deal_view
from games.engine.caveats import caveats
from games.engine.game import GameState
from games.engine.progress import Progress
from games.engine.views import Json
from games.infra.lookup import by_id
from games.models import Game, Move, Race
from games.words.caveats import describe_caveats

from .kinds import all_policies

# This is added to a race's deadlines after an outage. It covers the time to reconnect, and the
# seconds that were counted before the clock stopped.
RECONNECT_MS = 15_000


def get_race(race_id: str) -> Race:
    return by_id(
        Race.objects.select_related("deal"), race_id, gettext_lazy("There is no race with that id.")
    )


def seated_ids(race: Race) -> list[str]:
    return [game.user_id for game in race.roster]


def due_race_ids(horizon_ms: int) -> tuple[list[str], int | None]:
    """Return (the ids of races whose deadline has passed, the ms until the next deadline).

    The second item is None if no deadline falls within the next `horizon_ms`.
    """
    now_ms, race_ms = clock.now_ms(), clock.race_ms()
    is_lobby = Q(status=Race.Status.WAITING)  # a lobby's `due` is a date, not a race clock reading
    soon = Race.objects.filter(due__lte=max(now_ms, race_ms) + horizon_ms).filter(
        is_lobby & Q(due__lte=now_ms + horizon_ms) | ~is_lobby & Q(due__lte=race_ms + horizon_ms)
    )
    waits = [
        ((due or 0) - (now_ms if status == Race.Status.WAITING else race_ms), race_id)
        for race_id, status, due in soon.order_by("due").values_list("id", "status", "due")[:200]
    ]
    later = (wait for wait, _ in waits if wait > 0)
    return [key for wait, key in sorted(waits) if wait <= 0], min(later, default=None)


def live_races() -> QuerySet[Race]:
    """Return the races that have not ended, found by the index on `due`, their next deadline."""
    return Race.objects.filter(due__isnull=False)


def races_under_way() -> QuerySet[Race]:
    return live_races().exclude(status=Race.Status.WAITING)


def live_race_counts() -> dict[str, int]:
    counts = live_races().values_list("status").annotate(Count("pk"))
    return {status.value: 0 for status in Race.LIVE} | dict(counts)


def current_games(race_ids: Collection[str]) -> list[Game]:
    """Return these races' games in order of joining, with scores as of each game's last move."""
    if not race_ids:  # this is common, and Django would compile a query for nothing
        return []
    return _with_latest_moves(list(Game.objects.filter(race__in=race_ids).select_related("user")))


def current_roster(race: Race) -> list[Game]:
    """Return the race's games, after updating their scores and counts from their last moves."""
    race.has_current_tallies = True
    return _with_latest_moves(race.roster)


def _with_latest_moves(games: list[Game]) -> list[Game]:
    playing = {game.pk: game for game in games if game.status == Game.Status.PLAYING}
    if len(playing) == 1:  # the usual case, and far cheaper to compile
        [game] = playing.values()
        if latest := game.moves.exclude(move=Move.CLOSING).order_by("seq").last():
            game.copy_tally(latest)
    elif playing:
        for move in _latest_moves(Game.objects.filter(pk__in=playing)):
            playing[move.game_id].copy_tally(move)
    return games


def _latest_moves(games: QuerySet[Game]) -> QuerySet[Move]:
    return Move.objects.filter(pk__in=games.values(move=latest_move("pk")))


def progress_marks(race_ids: Iterable[str]) -> dict[str, dict[str, int]]:
    """Map each race id to {"version": the race's version, user id: their last move number, ...}.

    Sockets compare these with what they have received, to detect missed messages.
    """
    marks: dict[str, dict[str, int]] = defaultdict(dict)
    races = Race.objects.filter(pk__in=race_ids).annotate(seq=latest_move("seq", game="games"))
    for race_id, version, user_id, seq in races.values_list("pk", "version", "games__user", "seq"):
        marks[race_id]["version"] = version
        if seq:
            marks[race_id][user_id] = seq
    return marks


def latest_move(field: str, game: str = "pk") -> Subquery:
    """Return a subquery for a field of each game's last move. It reads one index entry."""
    moves = Move.objects.filter(game=OuterRef(game)).exclude(move=Move.CLOSING)
    return Subquery(moves.order_by("-seq").values(field)[:1])


def race_view(race: Race) -> Json:
    for policy in all_policies():
        policy.prefetch([race])
    return _race_view(race, race.roster if race.has_current_tallies else current_roster(race))


def race_views(races: Sequence[Race]) -> list[Json]:
    games = defaultdict(list)
    for game in current_games([race.id for race in races]):
        games[game.race_id].append(game)
    for policy in all_policies():
        policy.prefetch(races)
    return [_race_view(race, games[race.id]) for race in races]


def idle_deadline_ms(race: Race, games: Sequence[Game]) -> int | None:
    """Return when the race ends if nobody moves, in ms from its start.

    Return None until a player other than a house bot has won or stopped.
    """
    finished = (Game.Status.WON, Game.Status.STOPPED)
    if any(game.status in finished and not game.user.house_level for game in games):
        back_ms = race.resumed_at - race.starts_ms + RECONNECT_MS if race.resumed_at else 0
        return max(back_ms, *(game.ms for game in games)) + race.idle_s * 1000
    return None


def watchers(race: Race, games: Sequence[Game]) -> list[str]:
    """Return the ids of players who may see their opponent's board, having ended their own game.

    This applies only to a running race of two.
    """
    if race.status != Race.Status.RUNNING or len(games) != 2:
        return []
    if race.shares_deal:
        return []
    ended = (game.user_id for game in games if game.status != Game.Status.PLAYING)
    return [user_id for user_id in ended if user_id not in race.removed]


def held_seats(race: Race, seated: Collection[str]) -> list[str]:
    """Return the ids of the invited players whose seats are still reserved."""
    if race.status != Race.Status.WAITING:
        return []
    return [user_id for user_id in race.invited if user_id not in seated]


def player_view(
    user: Json, ready: bool, game: Game | GameState, progress: Progress, place: int | None = None
) -> Json:
    return {
        "user": user,
        "ready": ready,
        "status": str(game.status),
        "seq": game.seq,
        "score": game.score,
        "best": game.best,
        "best_ms": game.best_ms,
        "cards_out": progress.cards_out,
        "reserve_left": progress.reserve_left,
        "pass": progress.pass_number,
        "place": place,
        "held": str(game.held) if place and isinstance(game, Game) and game.held else None,
    }


def result_view(game: Game) -> Json:
    """Return a finished game's result as JSON."""
    return {
        "user": user_view(game.user),
        "status": game.status,
        "place": game.place,
        "best": game.best,
        "best_ms": game.best_ms,
    }


def open_board_view(user_id: str, game: Json) -> Json:
    """Return a player's board with its cards, for `watchers` and races with `open_boards`."""
    return {"user": user_id, "seq": game["seq"], "board": game["board"]}


def race_for_reader(race: Json, origin: str) -> Json:
    """Finish a race view for one reader: add `url` and `server_time`, and word its caveats."""
    url = f"{origin}/races/{race['id']}"
    caveats, now = describe_caveats(race["caveats"]), clock.timestamp(clock.now())
    return {"id": race["id"], "url": url, **race, "caveats": caveats, "server_time": now}


def optional_flags(race: Race) -> Json:
    """Return the flags that a Race and its replay include only when they are true."""
    terms = {"hinted": race.hinted, "interrupted": race.interrupted_ms, "restored": race.restored}
    return {name: True for name, applies in terms.items() if applies}


def _race_view(race: Race, games: list[Game]) -> Json:
    expires_at = ends_at = idle_ends_at = None
    if race.status == Race.Status.WAITING and race.due:
        expires_at = clock.timestamp(clock.to_datetime(race.due))
    paused_ms = race.uncounted_ms
    if race.starts_at:
        timed_from = clock.to_ms(race.starts_at) + paused_ms
        ends_at = clock.timestamp(clock.to_datetime(timed_from + race.deadline_ms))
        if race.status == Race.Status.RUNNING and (idle_ms := idle_deadline_ms(race, games)):
            idle_ends_at = clock.timestamp(clock.to_datetime(timed_from + idle_ms))
    playing = [game for game in games if game.status == Game.Status.PLAYING]
    users = user_views(game.user for game in games)
    before_start = race.status in (Race.Status.WAITING, Race.Status.COUNTDOWN)
    view = {
        "id": race.id,
        "status": str(race.status),
        "version": race.version,
        "host": race.host_id,
        "deal": deal_view(race.deal, hide_cards=before_start),
        "time_limit_s": race.time_limit_s,
        "grace_s": race.grace_s,
        "undo": race.undo,
        "sealed": race.sealed,
        "open_boards": race.open_boards,
        "rated": race.rated,
        "starts_at": race.starts_at and clock.timestamp(race.starts_at),
        "ended_ms": race.ended_ms,
        **optional_flags(race),
        "seats": race.seats,
        "countdown_s": race.countdown_s,
        "idle_s": race.idle_s,
        "public": race.public,
        "removed": race.removed,
        "held_for": held_seats(race, [game.user_id for game in games]),
        "rating_changes": [
            {"user": game.user_id, "before": game.rating_before, "after": game.rating_after}
            for game in games
            if game.rating_after is not None
        ],
        "created_at": clock.timestamp(race.created_at),
        "scheduled_at": race.scheduled_at and clock.timestamp(race.scheduled_at),
        "expires_at": expires_at,
        "paused_ms": paused_ms,
        "paused": race.paused_at_ms is not None,
        "ends_at": ends_at,
        "idle_ends_at": idle_ends_at,
        "only_bots_left": bool(playing) and all(game.user.house_level for game in playing),
        "may_watch": watchers(race, games),
        "players": [
            player_view(users[game.user_id], game.ready, game, game.progress, game.place)
            for game in games
        ],
    }
    for policy in all_policies():
        view |= policy.describe(race, games)
    return view | {"caveats": caveats(view)}

"""Finishing a race early, by fast-forwarding its house bots or at its host's request."""

from django.utils.translation import gettext

from games import clock
from games.engine.game import Status
from games.errors import Forbidden, NotAPlayer, NotStarted, Unavailable
from games.infra.limits import windows
from games.infra.threads import prepare_to_wait
from games.models import Game, Move, Race, User
from games.races import seating
from games.races.finish import close_game, finish
from games.races.kinds import policy_of
from games.races.locking import advance_race, lock_race
from games.races.seats import Seat, load_seat, moves_played

from . import services as bots

Timeline = list[tuple[str, Seat]]  # Each move, with the state of the seat after it.


def finish_now(race_id: str, user: User) -> Race:
    """Finish a race early at a user's request, by fast-forwarding its bots, and return it.

    Refuse if anyone but the site's bots is playing, unless the user is a host who may end the race.
    """
    race = advance_race(race_id)
    seating.refuse_if_cancelled(race)
    if user.id != race.host_id and not race.games.filter(user=user).exists():
        raise NotAPlayer
    if not race.has_started:
        raise NotStarted
    is_abandoned = user.id == race.host_id and policy_of(race).host_may_end(race)
    plans = {} if is_abandoned else _plans_of_bots(race, user)
    with lock_race(race_id) as race:
        if race.status == Race.Status.RUNNING:
            now_ms = clock.race_ms() - race.starts_ms
            finish(race, now_ms if is_abandoned else _play_out(race, plans, now_ms))
    return race


def _plans_of_bots(race: Race, user: User) -> dict[int, list[str]]:
    """Map the id of each unfinished bot game to all of its moves, both played and planned.

    This is slow, so call it with no lock held.
    """
    games = list(race.games.filter(status=Game.Status.PLAYING).select_related("user"))
    if not all(game.user.house_level for game in games):
        raise Forbidden(gettext("Someone is still playing. Only house bots can be skipped."))
    plans = {}
    for game in games:
        windows.SEARCHES.spend(user.id)
        played = moves_played(game)
        prepare_to_wait()
        plan = bots.moves_after(game, [])
        if plan[: len(played)] != played:  # The bot replanned when another worker took over.
            plan = played + bots.moves_after(game, played)
        plans[game.pk] = plan
    return plans


def _play_out(race: Race, plans: dict[int, list[str]], now_ms: int) -> int:
    """Store the moves that the bots would make before the race's deadline.

    Return the time at which the race ends, in ms from its start.
    """
    games = list(race.games.filter(status=Game.Status.PLAYING).select_related("user"))
    timelines = [_timeline(game, plans[game.pk], now_ms) for game in games]
    for *_, (_, last) in timelines:
        if last.state.status is Status.WON:
            race.deadline_ms = min(race.deadline_ms, last.state.ms + race.grace_s * 1000)
    for game, timeline in zip(games, timelines, strict=True):
        if in_time := [step for step in timeline if step[1].state.ms <= race.deadline_ms]:
            _store(game, in_time)
    return min(race.deadline_ms, max((line[-1][1].state.ms for line in timelines), default=now_ms))


def _timeline(game: Game, plan: list[str], now_ms: int) -> Timeline:
    """Return the bot's remaining moves, with simulated times that start from `now_ms`."""
    # Claiming the game's next seq stops the live bot from moving until this transaction ends.
    close_game(game)
    game.moves.filter(move=Move.CLOSING).delete()
    seat = load_seat(game.race, game.user_id)
    if plan[: seat.state.seq] != moves_played(game):
        raise Unavailable
    timeline, ms = [], now_ms
    for move in plan[seat.state.seq :]:
        ms += round(bots.pause_before(game, seat.state.seq + 1, move) * 1000)
        seat = seat.after(move, seat.state.play(move, ms))
        timeline.append((move, seat))
    return timeline


def _store(game: Game, timeline: Timeline) -> None:
    """Store a bot's moves and update its game. If they do not end the game, `finish` will."""
    rows = [Move(game=game, move=move) for move, _ in timeline]
    for row, (_, seat) in zip(rows, timeline, strict=True):
        row.copy_tally(seat.state)
        row.progress = seat.progress
    Move.objects.bulk_create(rows)
    game.copy_tally(rows[-1])
    game.status = seat.state.status.value
    game.save(force_update=True)

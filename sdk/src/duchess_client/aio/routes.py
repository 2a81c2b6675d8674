"""One method for each REST route."""

# mypy: disable-error-code="no-any-return"

import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import datetime
from typing import Any, Self, Unpack

from ..types import (
    AllowedApp,
    Analysis,
    App,
    Board,
    CalendarDay,
    Challenge,
    ChallengeOptions,
    Contest,
    ContestOptions,
    Daily,
    DailyResult,
    DailyReview,
    Deal,
    DealOptions,
    Game,
    Ghost,
    GhostRun,
    Hint,
    History,
    ListedUser,
    Notice,
    Opponent,
    PlayerProgress,
    Preferences,
    Profile,
    Puzzle,
    PuzzleAttempt,
    Race,
    RaceOptions,
    RaceStatus,
    Ranking,
    RatingStep,
    Replay,
    Report,
    Run,
    Scope,
    Series,
    SeriesOptions,
    Token,
    User,
    Verdict,
)
from .competitions import CompetitionRoutes


class Routes(CompetitionRoutes):
    @property
    def token(self) -> str | None:
        return self._transport.token

    # Getting a token

    async def _become_guest(self, name: str | None, invite: str | None) -> Self:
        return await self._obtain_token("/guests", name=name, **_invited(invite))

    async def _register(self, name: str, password: str, bot: bool, invite: str | None) -> Self:
        return await self._obtain_token(
            "/users", name=name, password=password, bot=bot, **_invited(invite)
        )

    async def _sign_in(self, name: str, password: str, scopes: Sequence[Scope] | None) -> Self:
        limits = {} if scopes is None else {"scopes": list(scopes)}
        return await self._obtain_token("/tokens", name=name, password=password, **limits)

    async def _obtain_token(self, path: str, **body: object) -> Self:
        self._transport.token = (await self._call("POST", path, body))["token"]
        return self

    # Users

    async def me(self) -> User:
        return await self._call("GET", "/me")

    async def user(self, user_id: str) -> User:
        return await self._call("GET", f"/users/{user_id}")

    async def rename(self, name: str) -> User:
        """Change your name. An account can do so once in 30 days, and signs in with the new one."""
        return await self._call("PATCH", "/me", {"name": name})

    async def upgrade(self, name: str, password: str, *, bot: bool = False) -> Self:
        """Turn this guest into an account, keeping its races."""
        return await self._register(name, password, bot, None)

    async def change_password(self, password: str, new_password: str) -> None:
        await self._call(
            "POST", "/me/password", {"password": password, "new_password": new_password}
        )

    async def create_recovery_codes(self, password: str) -> list[str]:
        """Create and return new recovery codes, which replace any earlier ones."""
        return (await self._call("POST", "/me/recovery-codes", {"password": password}))["codes"]

    async def recover(self, name: str, code: str, new_password: str) -> None:
        """Set a new password with a recovery code, and sign this client in."""
        await self._obtain_token("/recover", name=name, code=code, new_password=new_password)

    async def report(
        self, user_id: str, reason: str, *, race: str | None = None, note: str | None = None
    ) -> Report:
        """Report a user to the moderators. `reason` is "cheating", "name" or "other"."""
        body = {"user": user_id, "reason": reason, "race": race, "note": note}
        return await self._call("POST", "/reports", body)

    def notices(self) -> AsyncGenerator[Notice, None]:
        """Yield your notices, such as race results and moderators' decisions."""
        return self._transport.pages("/me/notices")

    async def mark_notices_read(self, *notice_ids: str) -> None:
        await self._call("POST", "/me/notices/read", {"ids": notice_ids})

    async def export(self) -> dict[str, Any]:
        return await self._call("GET", "/me/export")

    async def delete_account(self, password: str | None = None) -> None:
        await self._call("POST", "/me/delete", {} if password is None else {"password": password})

    async def preferences(self) -> Preferences:
        return await self._call("GET", "/me/preferences")

    async def set_preferences(
        self,
        *,
        takes_challenges: bool | None = None,
        appears_offline: bool | None = None,
        language: str | None = None,
    ) -> Preferences:
        """Change the preferences that are given. A `language` of "" ends that choice."""
        choices = {
            "takes_challenges": takes_challenges,
            "appears_offline": appears_offline,
            "language": language,
        }
        given = {name: choice for name, choice in choices.items() if choice is not None}
        return await self._call("PATCH", "/me/preferences", given)

    def blocks(self) -> AsyncGenerator[User, None]:
        return self._transport.pages("/me/blocks")

    async def block(self, user_id: str) -> None:
        await self._call("PUT", f"/me/blocks/{user_id}")

    async def unblock(self, user_id: str) -> None:
        await self._call("DELETE", f"/me/blocks/{user_id}")

    # Tokens

    async def create_token(self, name: str, scopes: Sequence[Scope] = ("read", "play")) -> Token:
        return await self._call("POST", "/me/tokens", {"name": name, "scopes": list(scopes)})

    def tokens(self) -> AsyncGenerator[Token, None]:
        return self._transport.pages("/me/tokens")

    async def revoke_token(self, token_id: str) -> None:
        await self._call("DELETE", f"/me/tokens/{token_id}")

    # Apps

    async def create_app(self, name: str, redirect_uris: Sequence[str]) -> App:
        body = {"name": name, "redirect_uris": list(redirect_uris)}
        return await self._call("POST", "/me/apps", body)

    def apps(self) -> AsyncGenerator[App, None]:
        return self._transport.pages("/me/apps")

    async def delete_app(self, client_id: str) -> None:
        await self._call("DELETE", f"/me/apps/{client_id}")

    def allowed_apps(self) -> AsyncGenerator[AllowedApp, None]:
        return self._transport.pages("/me/allowed-apps")

    async def revoke_app(self, client_id: str) -> None:
        await self._call("DELETE", f"/me/allowed-apps/{client_id}")

    # Deals and races

    async def create_deal(self, **options: Unpack[DealOptions]) -> Deal:
        return await self._call("POST", "/deals", options)

    async def deal(self, deal_id: str) -> Deal:
        return await self._call("GET", f"/deals/{deal_id}")

    async def create_race(self, **options: Unpack[RaceOptions]) -> Race:
        return await self._call("POST", "/races", options)

    def races(
        self, status: RaceStatus | None = None, player: str | None = None
    ) -> AsyncGenerator[Race, None]:
        return self._transport.pages("/races", status=status, player=player)

    def finished_races(self, user_id: str, *, replays: bool = False) -> AsyncGenerator[Race, None]:
        return self._transport.lines(f"/users/{user_id}/races", replays=replays)

    async def race(self, race_id: str) -> Race:
        return await self._call("GET", f"/races/{race_id}")

    async def race_calendar(self, race_id: str) -> bytes:
        """Return a scheduled race's iCalendar file."""
        return await self._transport.fetch("GET", f"/races/{race_id}/event.ics")

    async def join(self, race_id: str) -> Race:
        return await self._call("POST", f"/races/{race_id}/join")

    async def ready(self, race_id: str, ready: bool = True) -> Race:
        return await self._call("POST", f"/races/{race_id}/ready", {"ready": ready})

    async def start(self, race_id: str, *, ready_only: bool = False) -> Race:
        return await self._call("POST", f"/races/{race_id}/start", {"ready_only": ready_only})

    async def leave(
        self, race_id: str, user_id: str | None = None, *, stay_host: bool = False
    ) -> Race:
        """Give up your seat or, as the host, remove the user `user_id`."""
        body = {"user": user_id, "stay_host": stay_host}
        return await self._call("POST", f"/races/{race_id}/leave", body)

    async def finish(self, race_id: str) -> Race:
        """Skip to the result when only house bots are playing or, as host, end a void round."""
        return await self._call("POST", f"/races/{race_id}/finish")

    async def rematch(self, race_id: str) -> Race:
        return await self._call("POST", f"/races/{race_id}/rematch")

    # Playing

    async def game(self, race_id: str) -> Game:
        return await self._call("GET", f"/races/{race_id}/game")

    async def history(self, race_id: str) -> History:
        """Return your moves so far, and your Game at the deal and after each of them."""
        return await self._call("GET", f"/races/{race_id}/history")

    async def open_board(self, race_id: str, user_id: str) -> Board:
        return (await self._call("GET", f"/races/{race_id}/boards/{user_id}"))["board"]

    async def move(self, race_id: str, seq: int, move: str) -> Game:
        return await self._call("POST", f"/races/{race_id}/moves", {"seq": seq, "move": move})

    # Replays

    async def replay(self, race_id: str) -> Replay:
        return await self._call("GET", f"/races/{race_id}/replay")

    async def replays(
        self, since: datetime | str | None = None, *, after: str | None = None
    ) -> AsyncGenerator[Replay, None]:
        """Yield the replays of public races, oldest first.

        To resume later, pass the last replay's `race` as `after`.
        """
        since = since.isoformat() if isinstance(since, datetime) else since
        query = {"since": since, "after": after}
        async with aclosing(self._transport.stream("/replays", query)) as replays:
            async for replay in replays:
                query["after"] = replay["race"]
                yield replay

    async def boards(self, race_id: str, player: int) -> list[Board]:
        return (await self._call("GET", f"/races/{race_id}/replay/boards/{player}"))["boards"]

    async def boards_of_file(self, replay: Replay | bytes, player: int) -> list[Board]:
        return (await self._call("POST", f"/replays/boards/{player}", replay))["boards"]

    async def verify(self, replay: Replay | bytes) -> Verdict:
        return await self._call("POST", "/replays/verify", replay)

    async def keys(self) -> list[dict[str, str]]:
        return (await self._call("GET", "/keys"))["keys"]

    # The solver

    async def analysis(self, race_id: str, wait: float = 60) -> Analysis | None:
        """Return a finished race's analysis, or None if it is not ready in `wait` seconds."""
        deadline = time.monotonic() + wait
        while "players" not in (found := await self._call("GET", f"/races/{race_id}/analysis")):
            if time.monotonic() >= deadline:
                return None
            await self._transport.network.sleep(0.5)
        return found

    async def line_boards(self, race_id: str) -> list[Board]:
        """Return the boards along the solver's winning line for a race's deal."""
        return (await self._call("GET", f"/races/{race_id}/analysis/boards"))["boards"]

    async def seat_bot(self, race_id: str, level: int) -> Race:
        return await self._call("POST", f"/races/{race_id}/bots", {"level": level})

    async def hint(self, race_id: str) -> Hint:
        return await self._call("GET", f"/races/{race_id}/hint")

    # Finding someone to race

    async def quick_match(self, wait: float = 60) -> Race | None:
        """Wait to be paired and return the race, or None if nobody comes in `wait` seconds.

        Call `ready` within 20 seconds, or the race is cancelled.
        """
        deadline = time.monotonic() + wait
        while not (race_id := await self.join_queue()):
            if time.monotonic() >= deadline:
                await self.leave_queue()
                return None
            await self._transport.network.sleep(0.5)
        return await self.race(race_id)

    async def join_queue(self) -> str | None:
        return (await self._call("POST", "/queue"))["race"]

    async def leave_queue(self) -> str | None:
        return (await self._call("DELETE", "/queue"))["race"]

    def ghosts(self) -> AsyncGenerator[Ghost, None]:
        return self._transport.pages("/ghosts")

    async def ghost(self, race_id: str) -> GhostRun:
        """Return the recorded game that a ghost race is played against."""
        return await self._call("GET", f"/races/{race_id}/ghost")

    def find_users(self, name: str) -> AsyncGenerator[ListedUser, None]:
        """Yield the accounts whose names start with `name`."""
        return self._transport.pages("/users", name=name)

    def online_bots(self) -> AsyncGenerator[ListedUser, None]:
        return self._transport.pages("/bots")

    # Challenges

    async def create_challenge(
        self, to: str, *, rated: bool = False, **options: Unpack[ChallengeOptions]
    ) -> Challenge:
        """Challenge the user whose id is `to`."""
        return await self._call("POST", "/challenges", {"to": to, "rated": rated, **options})

    def challenges(self, *, only_open: bool = False) -> AsyncGenerator[Challenge, None]:
        return self._transport.pages("/challenges", status="open" if only_open else None)

    async def challenge(self, challenge_id: str) -> Challenge:
        return await self._call("GET", f"/challenges/{challenge_id}")

    async def accept_challenge(self, challenge_id: str) -> Challenge:
        return await self._call("POST", f"/challenges/{challenge_id}/accept")

    async def decline_challenge(self, challenge_id: str) -> Challenge:
        return await self._call("POST", f"/challenges/{challenge_id}/decline")

    async def withdraw_challenge(self, challenge_id: str) -> Challenge:
        return await self._call("POST", f"/challenges/{challenge_id}/withdraw")

    # Contests

    async def create_contest(
        self, closes_at: datetime | str, name: str | None = None, **options: Unpack[ContestOptions]
    ) -> Contest:
        return await self._call(
            "POST", "/contests", {"closes_at": closes_at, "name": name, **options}
        )

    async def contest(self, contest_id: str) -> Contest:
        return await self._call("GET", f"/contests/{contest_id}")

    async def enter_contest(self, contest_id: str) -> Race:
        return await self._call("POST", f"/contests/{contest_id}/enter")

    async def contest_runs(self, contest_id: str) -> list[Run]:
        """Return the progress of each game played so far in a contest, as counts and times."""
        return (await self._call("GET", f"/contests/{contest_id}/runs"))["results"]

    async def contest_replay(self, contest_id: str) -> Replay:
        return await self._call("GET", f"/contests/{contest_id}/replay")

    # Ratings and profiles

    def leaderboard(self, *, bots: bool = False) -> AsyncGenerator[Ranking, None]:
        return self._transport.pages("/leaderboard", bots=bots or None)

    async def profile(self, user_id: str) -> Profile:
        return await self._call("GET", f"/users/{user_id}/profile")

    def ratings(self, user_id: str) -> AsyncGenerator[RatingStep, None]:
        return self._transport.pages(f"/users/{user_id}/ratings")

    def opponents(self, user_id: str) -> AsyncGenerator[Opponent, None]:
        return self._transport.pages(f"/users/{user_id}/opponents")

    # Playing alone

    async def play_untimed(self, **options: Unpack[DealOptions]) -> Race:
        return await self._call("POST", "/untimed", options)

    async def next_puzzle(self, *, habit: str | None = None, after: str | None = None) -> Puzzle:
        return await self._call("GET", "/puzzles/next", habit=habit, after=after)

    async def puzzle(self, puzzle_id: str) -> Puzzle:
        return await self._call("GET", f"/puzzles/{puzzle_id}")

    async def attempt_puzzle(self, puzzle_id: str, moves: Sequence[str]) -> PuzzleAttempt:
        return await self._call("POST", f"/puzzles/{puzzle_id}/attempts", {"moves": list(moves)})

    async def progress(self) -> PlayerProgress:
        return await self._call("GET", "/me/progress")

    # The daily deal

    async def enter_daily(self, day: str | None = None) -> Race:
        return await self._call("POST", "/daily", {"day": day} if day else None)

    def daily_calendar(self, month: str | None = None) -> AsyncGenerator[CalendarDay, None]:
        return self._transport.pages("/daily/calendar", month=month)

    async def daily_review(self, day: str | None = None) -> DailyReview:
        return await self._call("GET", "/daily/review", day=day)

    async def daily(self, day: str | None = None) -> Daily:
        return await self._call("GET", "/daily", day=day)

    def daily_table(self, day: str | None = None) -> AsyncGenerator[DailyResult, None]:
        return self._transport.pages("/daily", day=day)

    # Series

    async def create_series(
        self,
        rounds: int,
        name: str | None = None,
        *,
        end_early: bool = False,
        **options: Unpack[SeriesOptions],
    ) -> Series:
        body = {"rounds": rounds, "name": name, "end_early": end_early, **options}
        return await self._call("POST", "/series", body)

    async def series(self, series_id: str) -> Series:
        return await self._call("GET", f"/series/{series_id}")

    def own_series(self) -> AsyncGenerator[Series, None]:
        """Yield the series that you host or have joined, newest first."""
        return self._transport.pages("/series")

    async def change_series(
        self, series_id: str, *, name: str | None = None, scheduled_at: datetime | str | None = None
    ) -> Series:
        """Rename or reschedule a series that you host."""
        changes = {"name": name, "scheduled_at": scheduled_at}
        given = {field: value for field, value in changes.items() if value is not None}
        return await self._call("PATCH", f"/series/{series_id}", given)

    async def standings_csv(self, series_id: str) -> bytes:
        """Return a series' standings as the bytes of a CSV file."""
        return await self._transport.fetch("GET", f"/series/{series_id}/standings.csv")

    async def series_calendar(self, series_id: str) -> bytes:
        """Return a scheduled series' iCalendar file."""
        return await self._transport.fetch("GET", f"/series/{series_id}/event.ics")

    async def join_series(self, series_id: str) -> Series:
        return await self._call("POST", f"/series/{series_id}/join")

    async def leave_series(self, series_id: str, user_id: str | None = None) -> Series:
        """Leave a series or, as its host, remove the user `user_id`."""
        return await self._call("POST", f"/series/{series_id}/leave", {"user": user_id})

    async def admit(self, series_id: str, user_id: str) -> Series:
        return await self._call("POST", f"/series/{series_id}/admit", {"user": user_id})

    async def void_round(self, series_id: str, race_id: str) -> Series:
        return await self._call("POST", f"/series/{series_id}/void", {"race": race_id})

    async def host_series(self, series_id: str) -> Series:
        """As one of a club's organisers, become the host of its night."""
        return await self._call("POST", f"/series/{series_id}/host")

    async def stop_series(self, series_id: str) -> Series:
        return await self._call("POST", f"/series/{series_id}/stop")


def _invited(invite: str | None) -> dict[str, str]:
    return {"invite": invite} if invite else {}

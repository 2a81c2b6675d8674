"""One method for each route."""

# mypy: disable-error-code="no-any-return"

import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Self, Unpack

from .events import Events
from .live import Live
from .transport import Transport
from .types import (
    Analysis,
    Board,
    Challenge,
    ChallengeOptions,
    Contest,
    ContestOptions,
    Daily,
    DailyResult,
    Deal,
    DealOptions,
    Game,
    Ghost,
    GhostRun,
    Hint,
    ListedUser,
    Opponent,
    Preferences,
    Profile,
    Race,
    RaceOptions,
    RaceStatus,
    Ranking,
    RatingStep,
    Replay,
    Run,
    Scope,
    Series,
    SeriesOptions,
    Token,
    User,
    Verdict,
)


class Client:
    """`url` is the site's address. Failures that may pass are retried for `patience` seconds."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self._transport = Transport(url, token, patience)
        self._call = self._transport.call

    @classmethod
    def guest(cls, url: str, name: str | None = None, *, patience: float = 60) -> Self:
        return cls(url, patience=patience)._enter("/guests", name=name)

    @classmethod
    def register(
        cls, url: str, name: str, password: str, *, bot: bool = False, patience: float = 60
    ) -> Self:
        return cls(url, patience=patience).upgrade(name, password, bot=bot)

    @classmethod
    def sign_in(
        cls,
        url: str,
        name: str,
        password: str,
        *,
        patience: float = 60,
        scopes: Sequence[Scope] | None = None,
    ) -> Self:
        """Without `scopes`, the token can do all that the account can."""
        limits = {} if scopes is None else {"scopes": list(scopes)}
        return cls(url, patience=patience)._enter("/tokens", name=name, password=password, **limits)

    def _enter(self, path: str, **body: object) -> Self:
        self._transport.token = self._call("POST", path, body)["token"]
        return self

    @property
    def token(self) -> str | None:
        return self._transport.token

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Users

    def me(self) -> User:
        return self._call("GET", "/me")

    def user(self, user_id: str) -> User:
        return self._call("GET", f"/users/{user_id}")

    def rename(self, name: str) -> User:
        """For guests."""
        return self._call("PATCH", "/me", {"name": name})

    def upgrade(self, name: str, password: str, *, bot: bool = False) -> Self:
        """Turn this guest into an account, keeping its races."""
        return self._enter("/users", name=name, password=password, bot=bot)

    def change_password(self, password: str, new_password: str) -> None:
        self._call("POST", "/me/password", {"password": password, "new_password": new_password})

    def export(self) -> dict[str, Any]:
        return self._call("GET", "/me/export")

    def delete_account(self, password: str | None = None) -> None:
        self._call("POST", "/me/delete", {} if password is None else {"password": password})

    def preferences(self) -> Preferences:
        return self._call("GET", "/me/preferences")

    def set_preferences(
        self, *, takes_challenges: bool | None = None, appears_offline: bool | None = None
    ) -> Preferences:
        choices = {"takes_challenges": takes_challenges, "appears_offline": appears_offline}
        given = {name: choice for name, choice in choices.items() if choice is not None}
        return self._call("PATCH", "/me/preferences", given)

    def blocks(self) -> Iterator[User]:
        return self._transport.pages("/me/blocks")

    def block(self, user_id: str) -> None:
        self._call("PUT", f"/me/blocks/{user_id}")

    def unblock(self, user_id: str) -> None:
        self._call("DELETE", f"/me/blocks/{user_id}")

    # Tokens

    def create_token(self, name: str, scopes: Sequence[Scope] = ("read", "play")) -> Token:
        return self._call("POST", "/me/tokens", {"name": name, "scopes": list(scopes)})

    def tokens(self) -> Iterator[Token]:
        return self._transport.pages("/me/tokens")

    def revoke_token(self, token_id: str) -> None:
        self._call("DELETE", f"/me/tokens/{token_id}")

    # Deals and races

    def create_deal(self, **options: Unpack[DealOptions]) -> Deal:
        return self._call("POST", "/deals", options)

    def deal(self, deal_id: str) -> Deal:
        return self._call("GET", f"/deals/{deal_id}")

    def create_race(self, **options: Unpack[RaceOptions]) -> Race:
        return self._call("POST", "/races", options)

    def races(self, status: RaceStatus | None = None, player: str | None = None) -> Iterator[Race]:
        return self._transport.pages("/races", status=status, player=player)

    def finished_races(self, user_id: str, *, replays: bool = False) -> Iterator[Race]:
        return self._transport.lines(f"/users/{user_id}/races", replays=replays)

    def race(self, race_id: str) -> Race:
        return self._call("GET", f"/races/{race_id}")

    def race_calendar(self, race_id: str) -> bytes:
        """A scheduled race's iCalendar file."""
        return self._transport.fetch("GET", f"/races/{race_id}/event.ics")

    def join(self, race_id: str) -> Race:
        return self._call("POST", f"/races/{race_id}/join")

    def ready(self, race_id: str, ready: bool = True) -> Race:
        return self._call("POST", f"/races/{race_id}/ready", {"ready": ready})

    def start(self, race_id: str, *, ready_only: bool = False) -> Race:
        return self._call("POST", f"/races/{race_id}/start", {"ready_only": ready_only})

    def leave(self, race_id: str, user_id: str | None = None, *, stay_host: bool = False) -> Race:
        """Give up your seat or, as host, remove that user."""
        body = {"user": user_id, "stay_host": stay_host}
        return self._call("POST", f"/races/{race_id}/leave", body)

    def finish(self, race_id: str) -> Race:
        """Skip to the result when only house bots are playing or, as host, end a void round."""
        return self._call("POST", f"/races/{race_id}/finish")

    def rematch(self, race_id: str) -> Race:
        return self._call("POST", f"/races/{race_id}/rematch")

    # Hearing what happens

    def events(self, *topics: str) -> Events:
        """Your own news, if you have a token, and that of these topics, such as "public"."""
        return Events(self._transport, topics)

    # Playing

    def connect(self, race_id: str) -> Live:
        return Live(self._transport, race_id)

    def game(self, race_id: str) -> Game:
        return self._call("GET", f"/races/{race_id}/game")

    def open_board(self, race_id: str, user_id: str) -> Board:
        return self._call("GET", f"/races/{race_id}/boards/{user_id}")["board"]

    def move(self, race_id: str, seq: int, move: str) -> Game:
        return self._call("POST", f"/races/{race_id}/moves", {"seq": seq, "move": move})

    # Replays

    def replay(self, race_id: str) -> Replay:
        return self._call("GET", f"/races/{race_id}/replay")

    def boards(self, race_id: str, player: int) -> list[Board]:
        return self._call("GET", f"/races/{race_id}/replay/boards/{player}")["boards"]

    def verify(self, replay: Replay | bytes) -> Verdict:
        return self._call("POST", "/replays/verify", replay)

    def keys(self) -> list[dict[str, str]]:
        return self._call("GET", "/keys")["keys"]

    # The solver

    def analysis(self, race_id: str, wait: float = 60) -> Analysis | None:
        """None if it has not been worked out after `wait` seconds."""
        deadline = time.monotonic() + wait
        while "players" not in (found := self._call("GET", f"/races/{race_id}/analysis")):
            if time.monotonic() >= deadline:
                return None
            time.sleep(0.5)
        return found

    def line_boards(self, race_id: str) -> list[Board]:
        return self._call("GET", f"/races/{race_id}/analysis/boards")["boards"]

    def seat_bot(self, race_id: str, level: int) -> Race:
        return self._call("POST", f"/races/{race_id}/bots", {"level": level})

    def hint(self, race_id: str) -> Hint:
        return self._call("GET", f"/races/{race_id}/hint")

    # Finding someone to race

    def quick_match(self, wait: float = 60) -> Race | None:
        """A race to send `ready` to within 20 s. None if nobody came in `wait` seconds."""
        deadline = time.monotonic() + wait
        while not (race_id := self.join_queue()):
            if time.monotonic() >= deadline:
                self.leave_queue()
                return None
            time.sleep(0.5)
        return self.race(race_id)

    def join_queue(self) -> str | None:
        return self._call("POST", "/queue")["race"]

    def leave_queue(self) -> str | None:
        return self._call("DELETE", "/queue")["race"]

    def ghosts(self) -> Iterator[Ghost]:
        return self._transport.pages("/ghosts")

    def ghost(self, race_id: str) -> GhostRun:
        """The game that this ghost race is against."""
        return self._call("GET", f"/races/{race_id}/ghost")

    def find_users(self, name: str) -> Iterator[ListedUser]:
        """The accounts whose name starts so."""
        return self._transport.pages("/users", name=name)

    def online_bots(self) -> Iterator[ListedUser]:
        return self._transport.pages("/bots")

    # Challenges

    def create_challenge(
        self, to: str, *, rated: bool = False, **options: Unpack[ChallengeOptions]
    ) -> Challenge:
        """`to` is a user's id."""
        return self._call("POST", "/challenges", {"to": to, "rated": rated, **options})

    def challenges(self, *, only_open: bool = False) -> Iterator[Challenge]:
        return self._transport.pages("/challenges", status="open" if only_open else None)

    def challenge(self, challenge_id: str) -> Challenge:
        return self._call("GET", f"/challenges/{challenge_id}")

    def accept_challenge(self, challenge_id: str) -> Challenge:
        return self._call("POST", f"/challenges/{challenge_id}/accept")

    def decline_challenge(self, challenge_id: str) -> Challenge:
        return self._call("POST", f"/challenges/{challenge_id}/decline")

    def withdraw_challenge(self, challenge_id: str) -> Challenge:
        return self._call("POST", f"/challenges/{challenge_id}/withdraw")

    # Contests

    def create_contest(
        self, closes_at: datetime | str, name: str | None = None, **options: Unpack[ContestOptions]
    ) -> Contest:
        return self._call("POST", "/contests", {"closes_at": closes_at, "name": name, **options})

    def contest(self, contest_id: str) -> Contest:
        return self._call("GET", f"/contests/{contest_id}")

    def enter_contest(self, contest_id: str) -> Race:
        return self._call("POST", f"/contests/{contest_id}/enter")

    def contest_runs(self, contest_id: str) -> list[Run]:
        """The games played so far, as counts and times."""
        return self._call("GET", f"/contests/{contest_id}/runs")["results"]

    def contest_replay(self, contest_id: str) -> Replay:
        return self._call("GET", f"/contests/{contest_id}/replay")

    # Ratings and profiles

    def leaderboard(self) -> Iterator[Ranking]:
        return self._transport.pages("/leaderboard")

    def profile(self, user_id: str) -> Profile:
        return self._call("GET", f"/users/{user_id}/profile")

    def ratings(self, user_id: str) -> Iterator[RatingStep]:
        return self._transport.pages(f"/users/{user_id}/ratings")

    def opponents(self, user_id: str) -> Iterator[Opponent]:
        return self._transport.pages(f"/users/{user_id}/opponents")

    # The daily deal

    def enter_daily(self) -> Race:
        return self._call("POST", "/daily")

    def daily(self, day: str | None = None) -> Daily:
        return self._call("GET", "/daily", day=day)

    def daily_table(self, day: str | None = None) -> Iterator[DailyResult]:
        return self._transport.pages("/daily", day=day)

    # Series

    def create_series(
        self,
        rounds: int,
        name: str | None = None,
        *,
        end_early: bool = False,
        **options: Unpack[SeriesOptions],
    ) -> Series:
        body = {"rounds": rounds, "name": name, "end_early": end_early, **options}
        return self._call("POST", "/series", body)

    def series(self, series_id: str) -> Series:
        return self._call("GET", f"/series/{series_id}")

    def standings_csv(self, series_id: str) -> bytes:
        """The file as it should be saved."""
        return self._transport.fetch("GET", f"/series/{series_id}/standings.csv")

    def series_calendar(self, series_id: str) -> bytes:
        """A scheduled series' iCalendar file."""
        return self._transport.fetch("GET", f"/series/{series_id}/event.ics")

    def join_series(self, series_id: str) -> Series:
        return self._call("POST", f"/series/{series_id}/join")

    def leave_series(self, series_id: str, user_id: str | None = None) -> Series:
        """Play no more rounds or, as host, remove that user."""
        return self._call("POST", f"/series/{series_id}/leave", {"user": user_id})

    def admit(self, series_id: str, user_id: str) -> Series:
        return self._call("POST", f"/series/{series_id}/admit", {"user": user_id})

    def void_round(self, series_id: str, race_id: str) -> Series:
        return self._call("POST", f"/series/{series_id}/void", {"race": race_id})

    def stop_series(self, series_id: str) -> Series:
        return self._call("POST", f"/series/{series_id}/stop")

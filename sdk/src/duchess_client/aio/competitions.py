"""One method for each route of clubs, seasons and tournaments."""

# mypy: disable-error-code="no-any-return"

from collections.abc import AsyncGenerator, Sequence
from datetime import datetime
from typing import Literal, Unpack

from ..types import (
    Club,
    Member,
    MemberCode,
    OwnEntry,
    Season,
    SeasonOptions,
    SeasonSummary,
    Tournament,
    TournamentOptions,
    TournamentSummary,
)
from .transport import RouteGroup


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _local(time: datetime | str | None) -> str | None:
    """Write a time as it is, so that a naive one is read on the club's clocks."""
    return time.isoformat() if isinstance(time, datetime) else time


class CompetitionRoutes(RouteGroup):
    # Clubs

    async def create_club(self, name: str, time_zone: str, *, listed: bool = False) -> Club:
        body = {"name": name, "time_zone": time_zone, "listed": listed}
        return await self._call("POST", "/clubs", body)

    def clubs(self, *, listed: bool = False) -> AsyncGenerator[Club, None]:
        """Yield your clubs or, with `listed`, those that anyone may join."""
        return self._transport.pages("/clubs", listed=listed or None)

    async def club(self, club_id: str) -> Club:
        return await self._call("GET", f"/clubs/{club_id}")

    async def change_club(
        self,
        club_id: str,
        *,
        name: str | None = None,
        time_zone: str | None = None,
        listed: bool | None = None,
        announcement: str | None = None,
    ) -> Club:
        body = _given(name=name, time_zone=time_zone, listed=listed, announcement=announcement)
        return await self._call("PATCH", f"/clubs/{club_id}", body)

    async def join_club(self, club_id: str, invite: str | None = None) -> Club:
        return await self._call("POST", f"/clubs/{club_id}/join", {"invite": invite})

    async def leave_club(self, club_id: str) -> None:
        await self._call("POST", f"/clubs/{club_id}/leave")

    async def renew_invite(self, club_id: str) -> Club:
        return await self._call("POST", f"/clubs/{club_id}/invite")

    async def hand_over_club(self, club_id: str, user_id: str) -> Club:
        return await self._call("POST", f"/clubs/{club_id}/owner", {"user": user_id})

    def members(self, club_id: str) -> AsyncGenerator[Member, None]:
        return self._transport.pages(f"/clubs/{club_id}/members")

    async def set_role(
        self, club_id: str, user_id: str, role: Literal["organiser", "member", "removed"]
    ) -> None:
        await self._call("PATCH", f"/clubs/{club_id}/members/{user_id}", {"role": role})

    async def make_member(self, club_id: str, name: str) -> MemberCode:
        """Make a member who signs in with the code that this returns."""
        return await self._call("POST", f"/clubs/{club_id}/members", {"name": name})

    async def renew_member_code(self, club_id: str, user_id: str) -> MemberCode:
        return await self._call("POST", f"/clubs/{club_id}/members/{user_id}/code")

    async def sign_in_with_code(self, code: str) -> None:
        """Sign this client in as the member whom an organiser gave this code."""
        self._transport.token = (await self._call("POST", "/code", {"code": code}))["token"]

    # Seasons

    async def create_season(
        self,
        club_id: str,
        first_at: datetime | str,
        nights: int,
        rounds: int,
        **options: Unpack[SeasonOptions],
    ) -> Season:
        """Plan a season. A `first_at` with no zone is on the club's clocks."""
        body = {"first_at": _local(first_at), "nights": nights, "rounds": rounds, **options}
        return await self._call("POST", f"/clubs/{club_id}/seasons", body)

    def seasons(self, club_id: str) -> AsyncGenerator[SeasonSummary, None]:
        return self._transport.pages(f"/clubs/{club_id}/seasons")

    async def season(self, season_id: str) -> Season:
        return await self._call("GET", f"/seasons/{season_id}")

    async def change_season(
        self, season_id: str, *, name: str | None = None, best_of: int | None = None
    ) -> Season:
        return await self._call(
            "PATCH", f"/seasons/{season_id}", _given(name=name, best_of=best_of)
        )

    async def change_night(
        self,
        season_id: str,
        number: int,
        *,
        at: datetime | str | None = None,
        cancelled: bool | None = None,
    ) -> Season:
        body = _given(at=_local(at), cancelled=cancelled)
        return await self._call("PATCH", f"/seasons/{season_id}/nights/{number}", body)

    async def open_night(self, season_id: str, number: int) -> Season:
        return await self._call("POST", f"/seasons/{season_id}/nights/{number}/open")

    async def stop_season(self, season_id: str) -> Season:
        return await self._call("POST", f"/seasons/{season_id}/stop")

    async def season_csv(self, season_id: str) -> bytes:
        return await self._transport.fetch("GET", f"/seasons/{season_id}/standings.csv")

    async def season_calendar(self, season_id: str) -> bytes:
        return await self._transport.fetch("GET", f"/seasons/{season_id}/calendar.ics")

    async def season_bundle(self, season_id: str) -> bytes:
        """Return the signed file that `duchess verify` checks."""
        return await self._transport.fetch("GET", f"/seasons/{season_id}/bundle")

    # Tournaments

    async def create_tournament(
        self, kind: Literal["knockout", "arena"], **options: Unpack[TournamentOptions]
    ) -> Tournament:
        return await self._call("POST", "/tournaments", {"format": kind, **options})

    def tournaments(self, club_id: str | None = None) -> AsyncGenerator[TournamentSummary, None]:
        """Yield public tournaments and your own, or else a club's."""
        return self._transport.pages("/tournaments", club=club_id)

    async def tournament(self, tournament_id: str) -> Tournament:
        return await self._call("GET", f"/tournaments/{tournament_id}")

    async def change_tournament(
        self,
        tournament_id: str,
        *,
        name: str | None = None,
        scheduled_at: datetime | str | None = None,
        entrants: Sequence[str] | None = None,
    ) -> Tournament:
        body = _given(name=name, scheduled_at=scheduled_at, entrants=entrants and list(entrants))
        return await self._call("PATCH", f"/tournaments/{tournament_id}", body)

    async def own_entry(self, tournament_id: str) -> OwnEntry:
        """Return where you stand in a tournament, and which race is yours now."""
        return await self._call("GET", f"/tournaments/{tournament_id}/entry")

    async def join_tournament(self, tournament_id: str) -> Tournament:
        return await self._call("POST", f"/tournaments/{tournament_id}/join")

    async def leave_tournament(self, tournament_id: str, user_id: str | None = None) -> Tournament:
        """Leave a knockout, pause in an arena or, as the host, remove the user `user_id`."""
        return await self._call("POST", f"/tournaments/{tournament_id}/leave", {"user": user_id})

    async def start_tournament(self, tournament_id: str) -> Tournament:
        return await self._call("POST", f"/tournaments/{tournament_id}/start")

    async def stop_tournament(self, tournament_id: str) -> Tournament:
        return await self._call("POST", f"/tournaments/{tournament_id}/stop")

    async def tournament_bundle(self, tournament_id: str) -> bytes:
        """Return the signed file that `duchess verify` checks."""
        return await self._transport.fetch("GET", f"/tournaments/{tournament_id}/bundle")

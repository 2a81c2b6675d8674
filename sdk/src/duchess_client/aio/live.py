"""A race's socket, which reconnects and resends unanswered moves automatically."""

import asyncio
from collections.abc import AsyncGenerator, Iterator

from ..errors import ApiError
from ..types import Event, Game, Player, Race
from .sockets import ReconnectingSocket
from .transport import AsyncTransport


class AsyncLive(ReconnectingSocket):
    race: Race
    game: Game | None = None

    def __init__(self, transport: AsyncTransport, race_id: str) -> None:
        super().__init__(transport, f"/races/{race_id}")
        self._pending: dict[int, str] = {}  # unanswered moves, by seq
        self._sent_up_to = 0
        self._was_interrupted = False
        self._has_game = False  # whether this connection has received a Game
        self._has_reconnected = False  # true from a disconnection until the next `race` event

    def __aiter__(self) -> AsyncGenerator[Event, None]:
        return self._each_event(lambda: self.is_over)

    @property
    def is_over(self) -> bool:
        return self.race["status"] in ("finished", "cancelled")

    async def wait_for_start(self) -> Game:
        while self.game is None:
            if self.race["status"] in ("running", "finished", "cancelled"):
                # If no Game is coming (no seat, or a cancelled race), REST raises the right error.
                await self._read_game()
            else:
                await self.next_event()
        return self.game

    async def wait_for_finish(self) -> Race:
        while not self.is_over:
            await self.next_event()
        return self.race

    async def play(self, *moves: str) -> Game:
        """Send the moves at once, and return the Game when all of them are stored."""
        if self._was_interrupted:
            # The interrupted call's moves may have been stored. Reconnect, so that their answers
            # are not mistaken for answers to these moves.
            await self._disconnect()
            await self._read_game()
        self._pending = dict(enumerate(moves, start=(await self.wait_for_start())["seq"] + 1))
        self._sent_up_to, self._was_interrupted = 0, False
        try:
            while self._pending:
                await self.next_event()
        except (asyncio.CancelledError, KeyboardInterrupt):
            self._was_interrupted = True
            raise
        finally:
            self._pending = {}
        return await self.wait_for_start()

    async def _open(self) -> None:
        while not hasattr(self, "race"):
            await self.next_event()

    async def _read_game(self) -> None:
        self.game = await self._transport.call("GET", f"/races/{self.race['id']}/game")

    def _reset_connection_state(self) -> None:
        self._has_game, self._sent_up_to, self._has_reconnected = False, 0, True

    def _unsent_messages(self) -> Iterator[Event]:
        if not (self._has_game and self.game):
            return
        for seq, move in list(self._pending.items()):
            if seq > self._sent_up_to:
                self._sent_up_to = seq
                yield {"type": "move", "seq": seq, "move": move}
            if seq <= self.game["seq"]:
                return  # Another client may have used this seq, so wait for the answer.

    async def _handle_event(self, event: Event) -> None:
        match event["type"]:
            case "error":
                if event["code"] in ("seq_conflict", "game_over"):
                    await self._read_game()
                raise ApiError(event)
            case "race":
                await self._update_race(event["race"])
            case "progress":
                self._update_player(event["player"])
            case "game":
                self._has_game = True
                if self.game is None or event["game"]["seq"] >= self.game["seq"]:
                    self.game = event["game"]
                self._pending.pop(event.get("ack", 0), None)
        if not self._pending or "ack" in event:
            self._reset_backoff()

    async def _update_race(self, race: Race) -> None:
        previous: Race = getattr(self, "race", race)
        if self._has_reconnected:
            race = await self._restore_readiness(previous, race)
            self._has_reconnected = False
        if race["version"] >= previous["version"]:
            self.race = race
            users = {player["user"]["id"]: player["user"] for player in race["players"]}
            for player in previous["players"]:
                self._update_player(
                    {**player, "user": users.get(player["user"]["id"], player["user"])}
                )

    async def _restore_readiness(self, before: Race, race: Race) -> Race:
        """Mark the user ready again if that lapsed while disconnected, and return the race."""
        was_ready, is_ready = (
            {player["user"]["id"]: player["ready"] for player in each["players"]}
            for each in (before, race)
        )
        lapsed = {key for key, ready in is_ready.items() if was_ready.get(key) and not ready}
        call = self._transport.call
        if lapsed and self._transport.token and (await call("GET", "/me"))["id"] in lapsed:
            race = await call("POST", f"/races/{race['id']}/ready")
        return race

    def _update_player(self, player: Player) -> None:
        players = self.race["players"]
        for index, known in enumerate(players):
            if known["user"]["id"] == player["user"]["id"] and player["seq"] > known["seq"]:
                players[index] = player

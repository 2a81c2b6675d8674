"""A race's socket, which reconnects and resends by itself."""

from collections.abc import Callable, Iterator
from typing import Self

from .errors import ApiError
from .sockets import ReconnectingSocket
from .transport import Transport
from .types import Event, Game, Player, Race


class Live:
    race: Race
    game: Game | None = None

    def __init__(self, transport: Transport, race_id: str) -> None:
        self._transport = transport
        self._socket = ReconnectingSocket(
            transport,
            f"/races/{race_id}",
            send_due=self._send_pending,
            take=self._take,
            on_close=self._forget_connection,
        )
        self._pending: dict[int, str] = {}  # unanswered moves, by seq
        self._sent_up_to = 0
        self._has_game = False  # on this connection
        self._is_back = False  # from a lost one, and yet to be told the race
        while not hasattr(self, "race"):
            self.next_event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Event]:
        while not self.is_over:
            if event := self.next_event():
                yield event

    @property
    def is_over(self) -> bool:
        return self.race["status"] in ("finished", "cancelled")

    def close(self) -> None:
        self._socket.close()

    def wait_for_start(self) -> Game:
        while self.game is None:
            if self.race["status"] in ("running", "finished", "cancelled"):
                # REST says why, if no Game is coming: no seat, or a cancelled race.
                self.game = self._transport.call("GET", f"/races/{self.race['id']}/game")
            else:
                self.next_event()
        return self.game

    def wait_for_finish(self) -> Race:
        for _ in self:
            pass
        return self.race

    def play(self, *moves: str) -> Game:
        """Send the moves at once, and return the Game when all of them are stored."""
        self._pending = dict(enumerate(moves, start=self.wait_for_start()["seq"] + 1))
        self._sent_up_to = 0
        try:
            while self._pending:
                self.next_event()
        finally:
            self._pending = {}
        return self.wait_for_start()

    def next_event(self, timeout: float | None = None) -> Event | None:
        """The next message, or None if `timeout` seconds pass without one."""
        return self._socket.next_event(timeout)

    def _forget_connection(self) -> None:
        self._has_game, self._sent_up_to, self._is_back = False, 0, True

    def _send_pending(self, send: Callable[[Event], None]) -> None:
        if not (self._has_game and self.game):
            return
        for seq, move in self._pending.items():
            if seq > self._sent_up_to:
                send({"type": "move", "seq": seq, "move": move})
                self._sent_up_to = seq
            if seq <= self.game["seq"]:
                return  # perhaps by another client's move: hear the answer before going on

    def _take(self, event: Event) -> None:
        match event["type"]:
            case "error":
                if event["code"] in ("seq_conflict", "game_over"):
                    self.game = self._transport.call("GET", f"/races/{self.race['id']}/game")
                raise ApiError(event)
            case "race":
                self._take_race(event["race"])
            case "progress":
                self._take_player(event["player"])
            case "game":
                self._has_game = True
                if self.game is None or event["game"]["seq"] >= self.game["seq"]:
                    self.game = event["game"]
                self._pending.pop(event.get("ack", 0), None)
        if not self._pending or "ack" in event:
            self._socket.renew_patience()

    def _take_race(self, race: Race) -> None:
        held: Race = getattr(self, "race", race)
        if self._is_back:
            race = self._ready_again(held, race)
            self._is_back = False
        if race["version"] >= held["version"]:
            self.race = race
            users = {player["user"]["id"]: player["user"] for player in race["players"]}
            for player in held["players"]:
                self._take_player(
                    {**player, "user": users.get(player["user"]["id"], player["user"])}
                )

    def _ready_again(self, before: Race, race: Race) -> Race:
        """Readiness lapses while a player has no socket, which was not this one's wish."""
        was_ready, is_ready = (
            {player["user"]["id"]: player["ready"] for player in each["players"]}
            for each in (before, race)
        )
        lapsed = {key for key, ready in is_ready.items() if was_ready.get(key) and not ready}
        is_mine = (
            lapsed and self._transport.token and self._transport.call("GET", "/me")["id"] in lapsed
        )
        return self._transport.call("POST", f"/races/{race['id']}/ready") if is_mine else race

    def _take_player(self, player: Player) -> None:
        players = self.race["players"]
        for index, known in enumerate(players):
            if known["user"]["id"] == player["user"]["id"] and player["seq"] > known["seq"]:
                players[index] = player

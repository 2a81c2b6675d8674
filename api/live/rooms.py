"""Rooms, each holding one worker's sockets on one race and passing bus events on to them."""

from dataclasses import dataclass
from typing import TypeAlias

import orjson

from games.engine.views import Json
from games.infra import metrics
from games.infra.bus import get_bus
from games.races import broadcast
from games.races.selectors import open_board_view

from .crowd import Crowd
from .outbox import GameNews, Outbox, RaceNews

# How far a race has got: its "version", and each player's seq under their user id.
Marks: TypeAlias = dict[str, int]

# A player's other sockets get every Game, until one of them is this far behind.
_GAME_BACKLOG = 128
# Beyond this many sockets, further spectators are throttled, as a `Crowd`.
_MAX_UNTHROTTLED = 16


@dataclass(eq=False, slots=True)
class Listener:
    name: str
    user_id: str | None
    outbox: Outbox
    greeted_with: Marks | None = None
    wants_latency: bool = False


class Room:
    def __init__(self, race_id: str) -> None:
        self.race_id = race_id
        self.listeners: set[Listener] = set()
        self._front: set[Listener] = set()  # these get each event without delay
        self._crowd: Crowd | None = None
        self._heard: Marks = {}
        self._roster: dict[str, Json] = {}  # each player's User, by id
        self._is_waiting = False
        self._has_open_boards = False
        self._watchers: list[str] = []  # players who see the other's board
        get_bus().subscribe(broadcast.race_topic(race_id), self._hear)

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        self._front.add(listener)

    def seat(self, listener: Listener, race: Json) -> None:
        """Record which state of the race a new listener was sent first.

        If the race has many sockets and the listener is a spectator, throttle its updates.
        """
        seqs = {player["user"]["id"]: player["seq"] for player in race["players"]}
        listener.greeted_with = seqs | {"version": race["version"]}
        self._has_open_boards = race["open_boards"]
        if race["version"] >= self._heard.get("version", 0):
            self._note_players(race)
        is_player = listener.user_id in self._roster
        if not is_player and len(self._front) > _MAX_UNTHROTTLED:
            self._crowd = self._crowd or Crowd()
            self._crowd.outboxes.add(listener.outbox)
            self._front.discard(listener)

    def remove(self, listener: Listener) -> None:
        self.listeners.discard(listener)
        self._front.discard(listener)
        if self._crowd:
            self._crowd.outboxes.discard(listener.outbox)

    def close(self) -> None:
        get_bus().unsubscribe(broadcast.race_topic(self.race_id), self._hear)
        if self._crowd:
            self._crowd.close()

    def has_seated(self, user_id: str) -> bool:
        return user_id in self._roster

    def waits_for(self, user_id: str) -> bool:
        return self._is_waiting and user_id in self._roster

    def has_missed(self, stored: Marks) -> bool:
        """Return whether any listener has missed an update.

        `stored` holds the race's version and each player's move count, from the database.
        """
        unheard = [(key, value) for key, value in stored.items() if value > self._heard.get(key, 0)]
        return bool(unheard) and any(
            value > listener.greeted_with.get(key, 0)
            for listener in self.listeners
            if listener.greeted_with is not None
            for key, value in unheard
        )

    def repair(self, race: Json) -> None:
        """Send the race's current state to every listener, to make up for missed events."""
        self._share_race(RaceNews(race, is_repair=True))
        for player in race["players"]:
            self._share_progress(player)

    def _hear(self, event: Json) -> None:
        if event["type"] == broadcast.MOVE_STORED:
            self._share_move(event)
        elif event["type"] == broadcast.RACE_CHANGED:
            self._share_race(RaceNews(event["race"], event["opening"]))
        elif event["type"] == broadcast.LATENCY:
            self._share_latency(event["user"], event["ms"])

    def _note_players(self, race: Json) -> None:
        self._roster = {player["user"]["id"]: player["user"] for player in race["players"]}
        self._is_waiting = race["status"] == "waiting"
        self._watchers = race["may_watch"]

    def _share_race(self, news: RaceNews) -> None:
        if news.race["version"] < self._heard.get("version", 0):
            return  # it must not replace a newer one in an outbox
        self._heard["version"] = news.race["version"]
        self._note_players(news.race)
        if self._crowd:
            for listener in self.listeners - self._front:
                if listener.user_id in self._roster:  # a spectator has joined the race
                    self.remove(listener)
                    self.add(listener)
            self._crowd.put("race", news)
        for listener in self._front:
            listener.outbox.put("race", news)

    def _share_move(self, event: Json) -> None:
        player = event["player"]
        if self._has_open_boards or self._watchers:
            self._share_board(open_board_view(player["user"]["id"], event["game"]))
        self._share_progress(player)
        for listener in self._front:
            if listener.user_id == player["user"]["id"] and listener.name != event["origin"]:
                news = GameNews(event["game"], event["is_repeat"])
                listener.outbox.put(player["seq"] % _GAME_BACKLOG, news)

    def _share_board(self, view: Json) -> None:
        key, text = ("board", view["user"]), orjson.dumps({"type": "board", **view})
        for listener in self._front:
            is_spectator = listener.user_id not in self._roster
            is_watcher = listener.user_id in self._watchers and listener.user_id != view["user"]
            if is_watcher or (is_spectator and self._has_open_boards):
                listener.outbox.put(key, text)
        if self._crowd and self._has_open_boards:
            self._crowd.put(key, text)

    def _share_latency(self, user_id: str, ms: int) -> None:
        text = orjson.dumps({"type": "latency", "user": user_id, "ms": ms})
        for listener in self._front:
            if listener.wants_latency and listener.user_id != user_id:
                listener.outbox.put(("latency", user_id), text)

    def _share_progress(self, player: Json) -> None:
        mover = player["user"]["id"]
        if player["seq"] <= self._heard.get(mover, 0):
            return  # events from two workers arrived out of order
        self._heard[mover] = player["seq"]
        # The mover's worker may have cached their user before a rename.
        player = player | {"user": self._roster.get(mover, player["user"])}
        text = orjson.dumps({"type": "progress", "player": player})
        for listener in self._front:
            if listener.user_id != mover:
                listener.outbox.put(mover, text)
        if self._crowd:
            self._crowd.put(mover, text)


rooms: dict[str, Room] = {}
# The (race id, user id) of each player who has just closed a socket on a waiting race.
departures: set[tuple[str, str]] = set()


def enter(race_id: str, listener: Listener) -> Room:
    """Add a listener to the race's room, creating the room if needed, and return the room."""
    room = rooms.get(race_id) or rooms.setdefault(race_id, Room(race_id))
    room.add(listener)
    metrics.SOCKETS.inc()
    return room


def leave(race_id: str, listener: Listener) -> None:
    room = rooms[race_id]
    room.remove(listener)
    if listener.user_id and room.waits_for(listener.user_id):
        departures.add((race_id, listener.user_id))
    metrics.SOCKETS.dec()
    if not room.listeners:
        del rooms[race_id]
        room.close()

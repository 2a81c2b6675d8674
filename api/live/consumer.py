"""The consumer for a race's socket."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import orjson
from channels.exceptions import StopConsumer
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext
from rest_framework.exceptions import ValidationError

from api.common.permissions import require_scope
from api.common.problems import as_refusal
from api.races.requests import NewMove
from api.races.restrictions import is_restricted
from games import clock
from games.accounts.selectors import get_overlay_key
from games.engine.views import Json
from games.errors import Invalid, NotFound, Refusal, Unauthenticated, Unavailable
from games.infra.limits import moves
from games.infra.lookup import is_id
from games.infra.threads import in_thread
from games.invitations.access import is_stranger, sign_in_needed
from games.models.users import Scope
from games.races import broadcast, play
from games.races.locking import advance_race
from games.races.runs import MIN_RUN_LENGTH, Sent, submit_run
from games.races.selectors import race_for_reader, race_view
from games.races.visibility import require_visible

from . import access, requests, rooms
from .admission import AdmittingConsumer
from .base import RECEIVED, read_frame
from .handshake import Visitor
from .outbox import GameNews, Outbox, RaceNews

_LATENCY_EVERY_MS = 2000


class RaceConsumer(AdmittingConsumer):
    """A race socket. It handles messages in order, while a second task sends the room's events."""

    listener: rooms.Listener | None = None
    sender: asyncio.Task[None] | None = None
    overlay_key_id: str | None = None
    latency_sent_ms = 0
    is_run_worth_trying = True

    async def on_admitted(self, visitor: Visitor) -> None:
        """Subscribe to the race's events, then send its state. This order loses no event."""
        self.race_id: str = self.scope["url_route"]["kwargs"]["race_id"]
        if not is_id(self.race_id):
            raise NotFound(
                gettext("There is no race at this address. Use /ws/v1/races/ID or /ws/v1/events.")
            )
        self.origin, self.user_id, self.token = visitor.origin, visitor.user_id, visitor.token
        self.mover = moves.Mover(visitor.user_id or "", visitor.address)
        self.is_paced: bool = settings.LIMITS
        self.may_play = self.token is None or Scope.PLAY in self.token.scopes
        self.version_sent, self.game_sent = 0, (-1, False)
        if not await self._may_see_race():
            return
        self.listener = listener = rooms.Listener(self.name, self.user_id, Outbox(self.offer))
        room = rooms.enter(self.race_id, listener)
        race = await in_thread(lambda: race_view(advance_race(self.race_id)))
        room.seat(listener, race)
        await self._send_race(RaceNews(race))
        self.sender = asyncio.create_task(self._send_news(listener.outbox))

    async def _may_see_race(self) -> bool:
        """Return whether the visitor may see the race.

        A signed-in user who may not is disconnected. An anonymous one gets an error, and can still
        send `auth`.
        """
        if is_stranger(self.user_id) and not await self._admit_overlay():
            await self.send_error(sign_in_needed())
            return False
        self.is_restricted = await in_thread(is_restricted, self.race_id)
        if not self.is_restricted:
            return True
        try:
            await in_thread(require_visible, self.race_id, self.user_id)
        except NotFound as refusal:
            if self.user_id:
                raise
            await self.send_error(refusal)
            return False
        return True

    async def _admit_overlay(self) -> bool:
        """Return whether this is a player's stream overlay, which has a key and no sign-in."""
        if not (secret := QueryDict(self.scope["query_string"]).get("key")):
            return False
        key = await in_thread(get_overlay_key, secret)
        if await in_thread(lambda: key.user.games.filter(race=self.race_id).exists()):
            self.overlay_key_id = key.id
            access.watch(key.id, self._revoke, even_if_idle=True)
        return self.overlay_key_id is not None

    def on_dismissed(self) -> None:
        if self.sender:
            self.sender.cancel()
        if self.listener:
            rooms.leave(self.race_id, self.listener)
        if self.overlay_key_id:
            access.unwatch(self.overlay_key_id, self._revoke)
        self.sender = self.listener = self.overlay_key_id = None

    # From the client

    async def websocket_receive(self, frame: Json) -> None:
        message: Json = {}
        try:
            message = read_frame(frame.get("text"))
            match message.get("type"):
                case "move":
                    await self._move(message, frame.get(RECEIVED))
                case "ping":
                    await self.send_pong()
                    if "latency_ms" in message:
                        self._report_latency(**requests.Ping.read(message))
                case "auth":
                    await self.authenticate(**requests.SocketAuth.read(message))
                case _:
                    raise Invalid(
                        {
                            "type": [
                                gettext("Must be one of %(choices)s.")
                                % {"choices": "auth, move, ping"}
                            ]
                        }
                    )
        except (Refusal, ValidationError) as error:
            seq = message.get("seq")
            which = {"seq": seq} if type(seq) is int and abs(seq) <= 2**53 else {}
            await self.send_error(as_refusal(error) or Unavailable(), **which)

    async def _move(self, message: Json, received: int | None) -> None:
        if self.user_id is None:
            raise Unauthenticated(gettext("Only a player can move. Send an 'auth' message first."))
        if not self.may_play:
            require_scope(self.token, Scope.PLAY)
        if self.is_paced and await moves.pace(self.mover):
            received = None  # a delayed move is timed from now
        if self.is_revoked:
            raise StopConsumer
        seq, move = message.get("seq"), message.get("move")
        # The serializer is slower than the move itself, so only an unusual message goes through it.
        if not (type(seq) is int and 0 < seq < 10_000 and type(move) is str):
            body = NewMove.read(message)
            seq, move = body["seq"], body["move"]
        if not self.unread:
            self.is_run_worth_trying = True
        elif received and await self._move_with_unread(Sent(seq, move, received)):
            return
        game = await play.submit(self.race_id, self.user_id, seq, move, self.name, received)
        if not self.offer(answer := self._answer(seq, game)):
            await self.send_message(answer)

    async def _move_with_unread(self, first: Sent) -> bool:
        """Store `first` and the moves queued behind it as one batch, and reply to each.

        Return whether any move was stored.
        """
        if not self.is_run_worth_trying or 1 + len(self.unread) < MIN_RUN_LENGTH:
            return False
        sent = chain([first], _moves_in(self.unread))
        games = await submit_run(self.race_id, self.mover, sent, self.name)
        self.is_run_worth_trying = bool(games)  # after a failure, the queued moves would fail too
        for _ in games[1:]:
            await self.base_receive()  # discard the frame, whose move has been played
        # Mark all replies as sent before the first await, so that the room does not repeat any.
        for answer in [self._answer(game["seq"], game) for game in games]:
            await self.send_message(answer)
        return bool(games)

    def _answer(self, seq: int, game: Json) -> bytes:
        self.game_sent = max(self.game_sent, _stage(game))
        return orjson.dumps({"type": "game", "game": game, "ack": seq})

    def _report_latency(self, latency_ms: int) -> None:
        if self.listener is None:  # the visitor was dismissed while the pong was sent
            return
        self.listener.wants_latency = True
        now_ms = clock.now_ms()
        is_player = self.user_id and rooms.rooms[self.race_id].has_seated(self.user_id)
        if self.user_id and is_player and now_ms - self.latency_sent_ms >= _LATENCY_EVERY_MS:
            self.latency_sent_ms = now_ms
            broadcast.publish_latency(self.race_id, self.user_id, latency_ms)

    # To the client

    async def _send_news(self, outbox: Outbox) -> None:
        with suppress(OSError):
            try:
                while True:
                    for news in (await outbox.take()).values():
                        if isinstance(news, bytes):
                            await self.send_message(news)
                        elif isinstance(news, GameNews):
                            await self._send_game(news)
                        elif news.is_repair or news.race["version"] > self.version_sent:
                            await self._require_still_visible(news.race)
                            await self._send_race(news)
            except Refusal as refusal:  # the client is checked again when it reconnects
                await self.refuse(refusal)

    async def _require_still_visible(self, race: Json) -> None:
        """Refuse a spectator who has lost access to a restricted race. Its players never do."""
        if self.is_restricted and all(
            each["user"]["id"] != self.user_id for each in race["players"]
        ):
            await in_thread(require_visible, self.race_id, self.user_id)

    async def _send_race(self, news: RaceNews) -> None:
        """Send the race's state, then this player's game unless the client has it already."""
        race = news.race
        self.version_sent = max(self.version_sent, race["version"])
        await self.send_message({"type": "race", "race": race_for_reader(race, self.origin)})
        own = next((each for each in race["players"] if each["user"]["id"] == self.user_id), None)
        if own and own["status"] != "waiting" and _stage(own) > self.game_sent:
            opening = own["status"] == "playing" and news.opening
            game = opening or await play.advance_and_read_game(self.race_id, own["user"]["id"])
            await self._send_game(GameNews(game))

    async def _send_game(self, news: GameNews) -> None:
        stage = _stage(news.game)
        if stage > self.game_sent or (news.is_repeat and stage == self.game_sent):
            self.game_sent = stage
            await self.send_message({"type": "game", "game": news.game})


def _moves_in(frames: Iterable[Json]) -> Iterator[Sent]:
    """Yield the move in each websocket frame, stopping at the first frame that holds no move."""
    with suppress(Refusal):
        for frame in frames:
            match read_frame(frame.get("text")):
                case {"type": "move", "seq": seq, "move": str(move)} if type(seq) is int:
                    if not (received := frame.get(RECEIVED) or clock.running_race_ms()):
                        return
                    yield Sent(seq, move, received)
                case _:
                    return


def _stage(game_or_player: Json) -> tuple[int, bool]:
    """Return (move count, has ended), a key that sorts a game's states from older to newer.

    The move count alone is not enough, because a timeout ends a game without a move.
    """
    return game_or_player["seq"], game_or_player["status"] != "playing"

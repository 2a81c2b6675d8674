"""Channels as its tutorial has it: daphne, the stock layer, and a transaction for each move.

It has the product's engine, tables and durability, and like it keeps the position in memory.
"""

import os
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import transaction

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
settings.DATABASES["default"]["CONN_MAX_AGE"] = None

from games import clock  # noqa: E402
from games.accounts.selectors import get_token  # noqa: E402
from games.engine.views import game_view  # noqa: E402
from games.models import Game, Move  # noqa: E402
from games.races.seats import load_seat  # noqa: E402
from games.races.selectors import (  # noqa: E402
    get_race,
    player_view,
)


class Consumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self.race_id = self.scope["path"].rsplit("/", 1)[1]
        await database_sync_to_async(self.load)()
        await self.channel_layer.group_add(self.race_id, self.channel_name)
        await self.accept()
        await self.send_json({"type": "game", "game": game_view(self.state)})

    def load(self) -> None:
        token = dict(self.scope["headers"])[b"authorization"].decode().split()[1]
        self.seat = load_seat(get_race(self.race_id), get_token(token).user_id)
        self.state = self.seat.state

    async def receive_json(self, content: dict[str, Any], **kwargs: Any) -> None:
        await database_sync_to_async(self.store)(content["move"])
        await self.send_json({"type": "game", "game": game_view(self.state)})
        player = player_view(self.seat.user, True, self.state, self.seat.progress)
        await self.channel_layer.group_send(self.race_id, {"type": "progress", "player": player})

    @transaction.atomic
    def store(self, move: str) -> None:
        game = Game.objects.select_for_update().get(pk=self.seat.game_id)
        self.state = self.state.play(move, clock.race_ms() - self.seat.starts_ms)
        Move.objects.create(game=game, seq=self.state.seq, move=move, ms=self.state.ms)
        game.copy_tally(self.state)
        game.save()

    async def progress(self, event: dict[str, Any]) -> None:
        if event["player"]["user"] != self.seat.user:
            await self.send_json(event)


application = Consumer.as_asgi()

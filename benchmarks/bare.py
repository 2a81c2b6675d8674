"""Bare ASGI: no rules and no storage, but messages of the same number and size."""

from collections import defaultdict
from typing import Any

import orjson

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import DUCHESS
from games.engine.views import game_view
from tests.support.lines import CYCLE, SEED

_state = GameState.start(deal(DUCHESS, SEED), UndoRule.FULL)
for _move in CYCLE[: len(CYCLE) // 2]:
    _state = _state.play(_move, 0)
GAME = game_view(_state)
PLAYER = {
    "user": {"id": "x" * 24, "name": "Nimble Otter", "guest": True, "bot": False},
    "ready": True, "status": "playing", "seq": 0, "score": 20, "best": 51, "best_ms": 10000,
    "cards_out": 30, "reserve_left": 0, "pass": 1, "place": None, "held": None,
}  # fmt: skip

races: dict[str, list[Any]] = defaultdict(list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    async def tell(to: Any, message: dict[str, Any]) -> None:
        await to({"type": "websocket.send", "text": orjson.dumps(message).decode()})

    await receive()
    await send({"type": "websocket.accept"})
    sockets = races[scope["path"]]
    sockets.append(send)
    await tell(send, {"type": "game", "game": GAME | {"seq": 0}})
    while (event := await receive())["type"] == "websocket.receive":
        seq = orjson.loads(event["text"])["seq"]
        await tell(send, {"type": "game", "game": GAME | {"seq": seq}})
        for other in sockets:
            if other is not send:
                await tell(other, {"type": "progress", "player": PLAYER | {"seq": seq}})
    sockets.remove(send)

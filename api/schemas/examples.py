"""Examples for the schemas. Those of games come from the engine, so they are true."""

from typing import Any

import orjson

from api.common.problems import TOKEN_HINT
from games import errors
from games.engine.caveats import caveats
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.seeds import commitment
from games.engine.variants import DUCHESS
from games.engine.views import game_view, layout_view

_WHEN = "2026-01-01T12:00:00.000Z"
_RACE_ID = "qf36ikfrpqd6s2qwd3cq3ijx"
_STATE = GameState.start(deal(DUCHESS, "winter"), UndoRule.FULL).play("r3-f", 1203)

_USER = {"id": "m2c7xkw4hzq5tnb6ry3dlvse", "name": "Zoë", "guest": True, "bot": False}
_SECRET = "dr_example"
_TOKEN = {
    "id": "t6hw2n4kxq7cjzs5dmv3yrbe",
    "name": "My bot",
    "scopes": ["read", "play"],
    "created_at": _WHEN,
}
_DEAL = {
    "id": "d5xq2rkw7hn3czt6jmv4ysba", "variant": "duchess", "sealed": False,
    "commitment": commitment("duchess", "winter"), "seed": "winter",
    "winnable": None, "difficulty": None, "layout": layout_view(_STATE.opening),
}  # fmt: skip
_RESULT = {"user": _USER, "status": "playing", "best": 1, "best_ms": 1203, "place": None}
_PLAYER = _RESULT | {"ready": True, "seq": 1, "score": 1}
_TERMS = {
    "time_limit_s": 900, "grace_s": 60, "undo": "full", "sealed": False, "rated": False,
    "starts_at": _WHEN, "ended_ms": None,
}  # fmt: skip
_RACE = {
    "id": _RACE_ID, "url": f"http://127.0.0.1:8000/races/{_RACE_ID}", "status": "running",
    "version": 4, "host": _USER["id"], "deal": _DEAL, "seats": 1, "countdown_s": 3, "idle_s": 120,
    "public": False, "created_at": _WHEN, "ends_at": "2026-01-01T12:15:00.000Z",
    "server_time": _WHEN, "players": [_PLAYER], "quick": False, "series": None, "rematch": None,
    "held_for": [], "wins": {_USER["id"]: 0}, "rating_changes": [], "expires_at": None, **_TERMS,
    "void": False, "removed": [], "caveats": caveats(_TERMS), "is_rematch": False,
    "earlier_players": [], "idle_ends_at": None, "only_bots_left": False,
}  # fmt: skip
_REPLAY = {
    "format": "duchess-replay/1", "race": _RACE_ID, "variant": "duchess", "seed": "winter",
    "commitment": _DEAL["commitment"], **_TERMS, "ended_ms": 2400,
    "players": [_RESULT | {"status": "stopped", "place": 1,
                           "moves": [["r3-f", 1203], ["stop", 2400]]}],
    "signature": {"kid": "example", "ed25519": "example"},
}  # fmt: skip
_ACCOUNT = _USER | {"guest": False}
_RANKING = {"place": 1, "user": _ACCOUNT, "rating": 1576, "races": 1, "provisional": True}
_PAST_GAME = _RESULT | {"user": _ACCOUNT, "status": "stopped", "place": 1, "race": _RACE_ID}
_GHOST = _PAST_GAME | {"practice": False, "caveats": []}
_SERIES_ID = "s4nq7xkw2hzt5cjb6ry3dmve"
_SERIES = {
    "id": _SERIES_ID, "url": f"http://127.0.0.1:8000/series/{_SERIES_ID}", "name": "Club night",
    "host": _USER["id"], "status": "running", "rounds": 5, "end_early": False, "seats": 64,
    "created_at": _WHEN, "races": [_RACE_ID], "asking": [], "removed": [],
    "schedule": [{"race": _RACE_ID, "number": 1, "status": "waiting", "void": False}],
    "standings": [{"place": 1, "user": _USER, "playing": True, "points": 0, "cards": 0,
                   "results": {}}],
}  # fmt: skip
_CREDENTIALS = {"name": "Zoë", "password": "a long enough phrase"}

_EXAMPLES = {
    "User": _USER,
    "SignIn": {"user": _USER, "token": _SECRET},
    "IssuedToken": _TOKEN | {"token": _SECRET},
    "TokenList": {"results": [_TOKEN], "next": None},
    "Deal": _DEAL,
    "Player": _PLAYER,
    "Race": _RACE,
    "RaceList": {"results": [_RACE], "next": None},
    "ExportedRace": _RACE,
    "Export": {
        "user": _USER,
        "created_at": _WHEN,
        "tokens": [_TOKEN],
        "ranking": None,
        "hosted_series": [],
        "races": [_RACE],
    },
    "Game": game_view(_STATE),
    "OpenBoard": {"user": _USER["id"], "seq": 1, "board": game_view(_STATE)["board"]},
    "Boards": {"boards": [game_view(_STATE)["board"]]},
    "Replay": _REPLAY,
    "Verdict": {
        "verified": True,
        "legal": True,
        "signature": "good",
        "problems": [],
        "caveats": [],
    },
    "KeySet": {"keys": [{"kty": "OKP", "crv": "Ed25519", "kid": "example", "x": "example"}]},
    "Analysis": {
        "seed": "winter",
        "winnable": True,
        "line": ["r3-f", "r1-t2"],
        "bases": {"r3": "win"},
        "base_cards": {"r3": "JH"},
        "blind_wins": {"r3": 0.4},
        "blind_win_rate": 0.2,
        "players": [{"user": _USER, "winnable_until": 40, "lost_at": 41, "ended_winnable": False}],
    },
    "Hint": {"seq": 1, "winnable": True, "move": "r1-t2"},
    "Pairing": {"race": _RACE_ID},
    "Leaderboard": {"results": [_RANKING], "next": None},
    "GhostList": {"results": [_GHOST], "next": None},
    "GhostRun": _GHOST | {"ended_ms": 2400, "progress": [[0, 0], [1203, 1]]},
    "Daily": {
        "day": "2026-01-01",
        "ends_at": "2026-01-02T00:00:00.000Z",
        "sealed": True,
        "players": 1,
        "streak": 0,
        "mine": None,
        "unfinished": None,
        "results": [_PAST_GAME],
        "next": None,
    },
    "Series": _SERIES,
    "Profile": {
        "user": _ACCOUNT,
        "created_at": _WHEN,
        "banned": False,
        "ranking": _RANKING,
        "streak": 3,
        "races": 1,
        "cleared": 1,
        "best_times": [{"race": _RACE_ID, "variant": "duchess", "at": _WHEN, "best_ms": 181234}],
    },
    "RatingHistory": {
        "results": [{"race": _RACE_ID, "at": _WHEN, "before": 1500, "after": 1576}],
        "next": None,
    },
    "OpponentList": {"results": [{"user": _USER, "wins": 2, "losses": 1, "ties": 0}], "next": None},
    "NewSeries": {"rounds": 5, "name": "Club night", "seats": 64, "play": False},
    "Admission": {"user": _USER["id"]},
    "RoundChoice": {"race": _RACE_ID},
    "Start": {"ready_only": False},
    "NewBot": {"level": 3},
    "NewGuest": {"name": "Zoë"},
    "Rename": {"name": "Zoë"},
    "Credentials": _CREDENTIALS,
    "NewUser": _CREDENTIALS | {"bot": False},
    "NewPassword": {"password": "a long enough phrase", "new_password": "an even longer phrase"},
    "Confirmation": {"password": "a long enough phrase"},
    "NewToken": {"name": "My bot", "scopes": ["read", "play"]},
    "NewDeal": {"variant": "duchess", "seed": "winter"},
    "NewRace": {"seats": 1, "countdown_s": 0},
    "Ready": {"ready": True},
    "Leave": {"user": None},
    "LeaveRace": {"user": None},
    "NewMove": {"seq": 1, "move": "r3-f"},
}

# By the name of the schema that each is an example of.
EXAMPLES: dict[str, Any] = orjson.loads(orjson.dumps(_EXAMPLES))

_WITH_ARGUMENTS: list[errors.Refusal] = [
    errors.Invalid({"seats": ["Must be a whole number."]}),
    errors.BadMove("'r5-f' is not a move."),
    errors.Unauthenticated(hint=TOKEN_HINT),
    errors.Forbidden("Only the host can start the race."),
    errors.MethodNotAllowed('Method "PUT" not allowed.'),
    errors.SeqConflict(12),
    errors.TooLarge("The body is over the limit of 64 KiB."),
    errors.IllegalMove("A space never takes a tableau pile."),
    errors.RateLimited("Too many moves: the limit is 20 a second.", 1),
]
_GIVEN = {refusal.code: refusal for refusal in _WITH_ARGUMENTS}

# One refusal of every code.
REFUSALS = {kind.code: _GIVEN.get(kind.code) or kind() for kind in errors.Refusal.__subclasses__()}

"""Response serializers for the routes of replays."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Answer, pair_list
from api.deals.responses import Deal
from api.races.responses import Game, Result, Terms, caveat_list
from games.engine.replay.document import FORMAT
from games.engine.variants import VARIANTS


class ReplayPlayer(Result):
    moves = pair_list("string", "integer", help_text="Each a move and its time in ms.")
    race = s.CharField(required=False, help_text="In a contest: the id of this game's own race.")
    starts_at = s.DateTimeField(required=False, help_text="In a contest: when this game began.")


class Signature(Answer):
    kid = s.CharField(help_text="The id of a key at `/api/v1/keys`.")
    ed25519 = s.CharField(help_text="Base64url, over the RFC 8785 form of the rest of the replay.")


class Replay(Terms):
    format = s.CharField(help_text=f"`{FORMAT}`")
    race = s.CharField(help_text="The id of the race, or of the contest.")
    contest = s.CharField(required=False, help_text="Present if it is of a whole contest.")
    variant = s.ChoiceField(list(VARIANTS))
    seed = s.CharField()
    commitment = s.CharField()
    players = ReplayPlayer(many=True)
    signature = Signature()

    example = {
        "format": "duchess-replay/1",
        "race": examples.RACE_ID,
        "variant": "duchess",
        "seed": "winter",
        "commitment": Deal.example["commitment"],
        **Terms.example,
        "ended_ms": 2400,
        "players": [
            Result.example
            | {"status": "stopped", "place": 1, "moves": [["r3-f", 1203], ["stop", 2400]]}
        ],
        "signature": {"kid": "example", "ed25519": "example"},
    }


class Fault(Answer):
    code = s.CharField()
    player = s.IntegerField(allow_null=True, help_text="Counted from 0.")
    seq = s.IntegerField(allow_null=True)
    detail = s.CharField()


class Verdict(Answer):
    verified = s.BooleanField(help_text="Legal, with a good signature.")
    legal = s.BooleanField(help_text="The results follow from the moves, on the committed deal.")
    signature = s.ChoiceField(["good", "bad", "unknown_key", "none"])
    problems = Fault(many=True)
    caveats = caveat_list()

    example = {"verified": True, "legal": True, "signature": "good", "problems": [], "caveats": []}


class KeySet(Answer):
    keys = s.ListField(child=s.DictField(child=s.CharField()), help_text="Ed25519 JWKs.")

    example = {"keys": [{"kty": "OKP", "crv": "Ed25519", "kid": "example", "x": "example"}]}


class History(Answer):
    moves = s.ListField(child=s.CharField())
    games = Game(many=True, help_text="At the deal, and after each move.")

    example = {"moves": [], "games": [Game.example]}

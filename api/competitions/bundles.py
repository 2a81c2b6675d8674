"""The shape and the response of a bundle, which seasons and tournaments share."""

from django.http import StreamingHttpResponse
from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer
from api.replays.responses import Replay, Signature
from games.engine.replay.document import BUNDLE_FORMAT
from games.engine.views import Json
from games.replays.bundles import sign_bundle


def bundle_response(record: Json) -> StreamingHttpResponse:
    disposition = f'attachment; filename="{record["kind"]}-{record["id"]}.json"'
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-cache"}
    return StreamingHttpResponse(sign_bundle(record), "application/json", headers=headers)


class BundleRow(Answer):
    place = s.IntegerField()
    user = s.CharField(help_text="The id of one of `players`.")
    points = s.IntegerField()


class BundleMatch(Answer):
    round = s.IntegerField()
    position = s.IntegerField()
    players = s.ListField(child=s.CharField())
    races = s.ListField(child=s.CharField())
    winner = s.CharField(allow_null=True)
    walkover = s.BooleanField()


class BundleRound(Answer):
    race = s.CharField()
    absent = s.IntegerField(help_text="How many were left out because they were not ready.")


class BundleNight(Answer):
    number = s.IntegerField()
    removed = s.ListField(child=s.CharField(), help_text="Those who were taken off its standings.")
    rounds = BundleRound(many=True, help_text="Without the void ones.")


class BundleRecord(Answer):
    kind = s.ChoiceField(["season", "knockout", "arena"])
    id = s.CharField()
    name = s.CharField(allow_blank=True)
    status = s.CharField()
    best_of = s.IntegerField(allow_null=True)
    players = User(many=True, help_text="A knockout's are in order of seed.")
    excluded = s.ListField(child=s.CharField(), help_text="Those who are left off the table.")
    matches = BundleMatch(many=True, required=False)
    standings = BundleRow(many=True)


class Bundle(BundleRecord):
    format = s.ChoiceField([BUNDLE_FORMAT])
    made_at = s.DateTimeField()
    nights = BundleNight(many=True, required=False)
    final = BundleRecord(required=False, allow_null=True)
    signature = Signature(help_text="Over everything but `replays`, which have their own.")
    replays = Replay(many=True)

    example = {
        "format": BUNDLE_FORMAT,
        "made_at": examples.WHEN,
        "kind": "season",
        "id": examples.SEASON_ID,
        "name": "Autumn",
        "status": "running",
        "best_of": 8,
        "players": [],
        "excluded": [],
        "nights": [],
        "standings": [],
        "final": None,
        "signature": Replay.example["signature"],
        "replays": [],
    }

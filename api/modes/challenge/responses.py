"""Response serializers for the routes of challenges."""

from typing import Any

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Page
from api.races.responses import Options
from games.engine.variants import VARIANTS
from games.models.deals import Difficulty
from games.modes.challenge import models


class Challenge(Options):
    id = s.CharField()
    url = s.CharField(help_text="Its page, which only its two players can open.")
    to = User()
    status = s.ChoiceField(models.Challenge.Status.values)
    rated = s.BooleanField()
    race = s.CharField(allow_null=True, help_text="The race's id, once it is accepted.")
    created_at = s.DateTimeField()
    expires_at = s.DateTimeField()
    variant = s.ChoiceField(list(VARIANTS))
    seed = s.CharField(allow_null=True, help_text="Null for a sealed deal.")
    winnable = s.BooleanField()
    difficulty = s.ChoiceField(Difficulty.values, allow_null=True)

    example = Options.example | {
        "id": examples.CHALLENGE_ID,
        "url": f"http://127.0.0.1:8000/challenges/{examples.CHALLENGE_ID}",
        "from": User.example,
        "to": User.example | {"id": examples.OTHER_USER_ID, "name": "Ann"},
        "status": "open",
        "rated": False,
        "race": None,
        "created_at": examples.WHEN,
        "expires_at": "2026-01-01T12:10:00.000Z",
        "variant": "duchess",
        "seed": None,
        "winnable": False,
        "difficulty": None,
    }

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        """Add `from`, which is a Python keyword and so cannot be declared above."""
        return {"from": User()} | super().get_fields()


class ChallengeList(Page):
    results = Challenge(many=True)

    example = {"results": [Challenge.example], "next": None}

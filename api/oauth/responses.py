"""Response serializers for the routes of apps."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page
from games.oauth.selectors import APP_SCOPES

_NAMED = {"client_id": "c5kq2xw7nhd4jzs3tmv6yrbe", "name": "Club table"}


class App(Answer):
    client_id = s.CharField(help_text="It is no secret, and an app has none.")
    name = s.CharField()
    redirect_uris = s.ListField(child=s.CharField())
    created_at = s.DateTimeField()

    example = _NAMED | {"redirect_uris": ["https://club.example/back"], "created_at": examples.WHEN}


class AppList(Page):
    results = App(many=True)

    example = {"results": [App.example], "next": None}


class AllowedApp(Answer):
    client_id = s.CharField()
    name = s.CharField()
    owner = User()
    scopes = s.ListField(child=s.ChoiceField(APP_SCOPES))
    allowed_at = s.DateTimeField(help_text="The latest time.")

    example = _NAMED | {"owner": User.example, "scopes": ["read"], "allowed_at": examples.WHEN}


class AllowedAppList(Page):
    results = AllowedApp(many=True)

    example = {"results": [AllowedApp.example], "next": None}

"""Response serializers for the routes of accounts."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Answer, Page
from games.models.users import OVERLAY, Scope


class User(Answer):
    id = s.CharField()
    name = s.CharField(help_text="Text in any script. Escape it wherever you show it.")
    guest = s.BooleanField()
    bot = s.BooleanField(help_text="Label a bot wherever you show its name.")

    example = {"id": examples.USER_ID, "name": "Zoë", "guest": True, "bot": False}


class ListedUser(User):
    online = s.BooleanField(help_text="Whether they have an event socket open, and let it show.")
    takes_challenges = s.BooleanField()

    example = User.example | {"guest": False, "online": True, "takes_challenges": True}


class Directory(Page):
    results = ListedUser(many=True)

    example = {"results": [ListedUser.example], "next": None}


class UserList(Page):
    results = User(many=True)

    example = {"results": [User.example], "next": None}


class Preferences(Answer):
    takes_challenges = s.BooleanField()
    appears_offline = s.BooleanField()
    language = s.CharField(allow_null=True, help_text="If null, `Accept-Language` chooses.")

    example = {"takes_challenges": True, "appears_offline": False, "language": None}


class SignIn(Answer):
    user = User()
    token = s.CharField(help_text="A bearer token. It is shown once.")

    example = {"user": User.example, "token": examples.TOKEN}


class Token(Answer):
    id = s.CharField()
    name = s.CharField()
    scopes = s.ListField(child=s.ChoiceField([*Scope.values, OVERLAY]))
    created_at = s.DateTimeField()

    example = {
        "id": "t6hw2n4kxq7cjzs5dmv3yrbe",
        "name": "My bot",
        "scopes": ["read", "play"],
        "created_at": examples.WHEN,
    }


class IssuedToken(Token):
    token = s.CharField(help_text="The secret. It is shown once.")

    example = Token.example | {"token": examples.TOKEN}


class TokenList(Page):
    results = Token(many=True)

    example = {"results": [Token.example], "next": None}


class RecoveryCodes(Answer):
    codes = s.ListField(child=s.CharField(), help_text="Each works once. They are shown once.")

    example = {"codes": ["7K2M-9QXA-41HC-ZT8B"]}

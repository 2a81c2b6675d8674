"""Response serializers for the routes of clubs."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page
from games.competitions.clubs.models import Membership

_URL = f"http://127.0.0.1:8000/clubs/{examples.CLUB_ID}"


class Club(Answer):
    id = s.CharField()
    url = s.CharField(help_text="The club's page.")
    name = s.CharField(allow_blank=True)
    time_zone = s.CharField()
    listed = s.BooleanField()
    owner = s.CharField(help_text="The id of the organiser who can hand it over.")
    announcement = s.CharField(allow_blank=True)
    members = s.IntegerField()
    created_at = s.DateTimeField()
    # These differ by reader, so the event socket leaves them out.
    role = s.ChoiceField(
        ["organiser", "member"], required=False, allow_null=True, help_text="Yours."
    )
    invite = s.CharField(required=False, allow_null=True, help_text="Only organisers see it.")
    invite_url = s.CharField(required=False, allow_null=True, help_text="The link to send.")

    example = {
        "id": examples.CLUB_ID,
        "url": _URL,
        "name": "Tuesday club",
        "time_zone": "Europe/London",
        "listed": False,
        "owner": examples.USER_ID,
        "announcement": "",
        "members": 30,
        "created_at": examples.WHEN,
    }


class ClubList(Page):
    results = Club(many=True)

    example = {"results": [Club.example], "next": None}


class Member(Answer):
    user = User()
    role = s.ChoiceField(Membership.Role.values)
    joined_at = s.DateTimeField()
    has_code = s.BooleanField(help_text="Whether an organiser made them, and can renew their code.")

    example = {
        "user": User.example,
        "role": "member",
        "joined_at": examples.WHEN,
        "has_code": False,
    }


class MemberList(Page):
    results = Member(many=True)

    example = {"results": [Member.example], "next": None}


class MemberCode(Answer):
    user = User()
    code = s.CharField(help_text="It signs them in until it is renewed. It is shown once.")

    example = {"user": User.example, "code": "7K2M-9QXA-41HC-ZT8B"}


class ExportedMembership(Answer):
    id = s.CharField()
    name = s.CharField(allow_blank=True)
    role = s.ChoiceField(Membership.Role.values)
    joined_at = s.DateTimeField()
    announcement = s.CharField(allow_blank=True, help_text="If you wrote the one that is pinned.")

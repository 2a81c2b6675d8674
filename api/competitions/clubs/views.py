import secrets

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.accounts.responses import SignIn
from api.common import cursors
from api.common.idempotency import idempotently
from api.common.permissions import require_scope
from api.common.queries import read_flag
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import AccountView, OpenToRead, OpenView, caller, viewer_id
from games.accounts.selectors import user_view
from games.accounts.tokens import create_sign_in_token
from games.competitions.clubs import codes, members, selectors, services
from games.competitions.clubs.models import Club
from games.infra.addresses import site_origin
from games.infra.limits import windows
from games.infra.paging import Page, newest
from games.invitations.access import open_to_strangers
from games.models.users import Scope

from . import requests, responses


def _response(request: Request, club: Club, status: int = 200) -> Response:
    return Response(selectors.club_view(club, viewer_id(request), site_origin(request)), status)


class Clubs(OpenToRead):
    @route(
        "listClubs",
        responses.ClubList,
        parameters=[
            OpenApiParameter(
                "listed", bool, description="List those that anyone may join instead."
            ),
            CURSOR,
        ],
    )
    def get(self, request: Request) -> Response:
        """List your clubs, newest first."""
        if read_flag(request, "listed"):
            clubs = Club.objects.filter(listed=True)
        else:
            clubs = selectors.clubs_of(caller(request))
        page = newest(Club.objects.all(), [clubs], cursors.read_cursor(request))
        user_id, origin = viewer_id(request), site_origin(request)
        return Response(
            cursors.listed(request, page.viewed(lambda c: selectors.club_view(c, user_id, origin)))
        )

    @route(
        "createClub",
        responses.Club,
        status=201,
        body=requests.NewClub,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Create a club, with you as its owner and first organiser."""
        user, body = caller(request), requests.NewClub.read(request.data)
        return idempotently(
            request, user, lambda: _response(request, services.create_club(user, **body), 201)
        )


class ClubDetail(OpenToRead):
    @route("getClub", responses.Club)
    def get(self, request: Request, club_id: str) -> Response:
        """Read a club. Unless it is listed, it is missing for all but its members."""
        return _response(request, selectors.get_visible_club(club_id, viewer_id(request)))

    @route("changeClub", responses.Club, body=requests.ClubChange, refusals="rate_limited")
    def patch(self, request: Request, club_id: str) -> Response:
        """As an organiser, change a club's name, zone, listing or pinned announcement."""
        changes = requests.ClubChange.read(request.data)
        return _response(request, services.change_club(club_id, caller(request), **changes))


class JoinClub(APIView):
    @route("joinClub", responses.Club, body=requests.ClubJoin, refusals="club_full rate_limited")
    def post(self, request: Request, club_id: str) -> Response:
        """Join a club. Joining again changes nothing."""
        invite = requests.ClubJoin.read(request.data).get("invite") or ""
        return _response(request, members.join(club_id, caller(request), invite))


class LeaveClub(APIView):
    @route("leaveClub", status=204, refusals="rate_limited")
    def post(self, request: Request, club_id: str) -> Response:
        """Leave a club. Your points stay. Its owner must hand it over first."""
        Body.read(request.data)
        members.leave(club_id, caller(request))
        return Response(status=204)


class RenewInvite(APIView):
    @route("renewInvite", responses.Club, refusals="rate_limited")
    def post(self, request: Request, club_id: str) -> Response:
        """As an organiser, replace the invitation, so that nobody can join with the old one."""
        Body.read(request.data)
        return _response(request, services.renew_invite(club_id, caller(request)))


class HandOver(AccountView):
    @route("handOverClub", responses.Club, body=requests.NewOwner, refusals="rate_limited")
    def post(self, request: Request, club_id: str) -> Response:
        """As its owner, hand a club over to a member. You stay an organiser."""
        user_id = requests.NewOwner.read(request.data)["user"]
        return _response(request, members.hand_over(club_id, caller(request), user_id))


class Members(OpenToRead):
    @route("listMembers", responses.MemberList)
    def get(self, request: Request, club_id: str) -> Response:
        """List a club's members in the order of joining."""
        club = selectors.get_visible_club(club_id, viewer_id(request))
        return Response(cursors.listed(request, Page(selectors.roster(club), None)))

    @route(
        "makeMember",
        responses.MemberCode,
        status=201,
        body=requests.NewMember,
        parameters=[IDEMPOTENCY_KEY],
        refusals="name_taken club_full rate_limited",
    )
    def post(self, request: Request, club_id: str) -> HttpResponse:
        """As an organiser, make a member who signs in with a printed code."""
        require_scope(request.auth, Scope.ACCOUNT)
        organiser, name = caller(request), requests.NewMember.read(request.data)["name"]

        def create() -> Response:
            user, code = codes.make_member(club_id, organiser, name, secrets.token_hex())
            return Response({"user": user_view(user), "code": code}, status=201)

        return idempotently(request, organiser, create)


class MemberRole(APIView):
    @route("setRole", status=204, body=requests.RoleChange, refusals="club_full rate_limited")
    def patch(self, request: Request, club_id: str, user_id: str) -> Response:
        """As an organiser, appoint another, remove a member, or let one back in.

        Only the owner can change another organiser's role.
        """
        role = requests.RoleChange.read(request.data)["role"]
        members.set_role(club_id, caller(request), user_id, role)
        return Response(status=204)


class RenewCode(AccountView):
    @route("renewMemberCode", responses.MemberCode, refusals="rate_limited")
    def post(self, request: Request, club_id: str, user_id: str) -> Response:
        """As an organiser, replace the code of a member whom one made. It signs them out."""
        Body.read(request.data)
        user, code = codes.renew_code(club_id, caller(request), user_id, secrets.token_hex())
        return Response({"user": user_view(user), "code": code})


class SignInWithCode(OpenView):
    @open_to_strangers
    @route(
        "signInWithCode",
        SignIn,
        status=201,
        body=requests.PrintedCode,
        refusals="unauthenticated forbidden",
        limit=windows.SIGN_INS,
    )
    def post(self, request: Request) -> Response:
        """Sign in with the code that a club's organiser gave you, and get a token."""
        user = codes.check_code(requests.PrintedCode.read(request.data)["code"]).user
        return Response({"user": user_view(user), "token": create_sign_in_token(user)}, status=201)

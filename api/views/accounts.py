from django.contrib.auth import update_session_auth_hash
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import requests
from games.models import User
from games.selectors.users import get_user, user_view
from games.services import accounts

from .base import OpenView, caller, viewer


def _signed_in(user: User) -> Response:
    return Response({"user": user_view(user), "token": accounts.issue_token(user)}, status=201)


class Guests(OpenView):
    def post(self, request: Request) -> Response:
        return _signed_in(accounts.create_guest(**requests.NewGuest.read(request.data)))


class Users(APIView):
    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        user = accounts.register(**requests.NewUser.read(request.data), caller=viewer(request))
        if request.auth is None and user == request.user:
            update_session_auth_hash(request, user)
        return _signed_in(user)


class Tokens(OpenView):
    def post(self, request: Request) -> Response:
        return _signed_in(accounts.check_password(**requests.Credentials.read(request.data)))


class Me(APIView):
    def get(self, request: Request) -> Response:
        return Response(user_view(caller(request)))

    def patch(self, request: Request) -> Response:
        user = accounts.rename_guest(caller(request), **requests.Rename.read(request.data))
        return Response(user_view(user))


class UserDetail(OpenView):
    def get(self, request: Request, user_id: str) -> Response:
        return Response(user_view(get_user(user_id)))

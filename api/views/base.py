from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from games.errors import Unauthenticated
from games.models import User


class OpenView(APIView):
    """A route whose answer does not depend on who asks."""

    authentication_classes = ()
    permission_classes = (AllowAny,)


def viewer(request: Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def caller(request: Request) -> User:
    if user := viewer(request):
        return user
    raise Unauthenticated

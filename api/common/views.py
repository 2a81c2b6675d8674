from contextlib import suppress

from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from games.errors import Unauthenticated
from games.models import User

from .permissions import CanPlay, ManagesAccount


class OpenView(APIView):
    """A view that skips authentication, because its response is the same for everyone."""

    authentication_classes = ()
    permission_classes = (AllowAny,)


class OpenToRead(APIView):
    """A view that anyone may read, though a signed-in user may see more."""

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method in SAFE_METHODS else CanPlay()]


def viewer(request: Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer_id(request: Request) -> str | None:
    """Return the viewer's id, if any. Someone with a bad token counts as nobody."""
    with suppress(Unauthenticated):
        return request.user.pk
    return None


def caller(request: Request) -> User:
    if user := viewer(request):
        return user
    raise Unauthenticated


class AccountView(APIView):
    permission_classes = (ManagesAccount,)

"""What someone who is not signed in may reach, on a site that is by invitation.

Every view is closed to such a stranger unless it is marked here, so a new one cannot leak a name.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext

from games.errors import Unauthenticated

View = TypeVar("View", bound=Callable[..., Any])


def is_stranger(user_id: str | None) -> bool:
    return bool(settings.BY_INVITATION) and user_id is None


def sign_in_needed() -> Unauthenticated:
    return Unauthenticated(gettext("This site is by invitation. Sign in to see this."))


def open_to_strangers(view: View) -> View:
    """Mark a view, or a view class's method, that shows a stranger no name or race."""
    return open_to_strangers_if(lambda request, **arguments: True)(view)


def open_to_strangers_if(has_key: Callable[..., object]) -> Callable[[View], View]:
    """Mark a view that a secret in its address opens. `has_key` takes the view's arguments."""

    def mark(view: View) -> View:
        vars(view)["admits_stranger"] = has_key
        return view

    return mark


def admits_stranger(view: Callable[..., Any], request: HttpRequest, **arguments: Any) -> bool:
    method = "get" if request.method == "HEAD" else str(request.method).lower()
    handler = getattr(getattr(view, "view_class", None), method, view)
    admits = getattr(handler, "admits_stranger", None)
    return bool(admits and admits(request, **arguments))

"""Shells: pages rendered with no race or user, which a script shows without a page load."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.invitations.access import open_to_strangers

from .base import share_context

_PLACEHOLDER_ID = "RACE_ID"  # js/navigation/shells.js replaces it with a race's id


@open_to_strangers
@require_safe
@never_cache
def shell(request: HttpRequest, template: str) -> HttpResponse:
    """Render a race page with a placeholder id, which the browser's JavaScript fills in later.

    The browser fetches this page without cookies, so the view makes no database query.
    """
    context = share_context(request, "races", _PLACEHOLDER_ID) | {"race": {"id": _PLACEHOLDER_ID}}
    return HttpResponse(render_to_string(template, context))

"""Shells: pages rendered with no race or user, which a script shows without a page load."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.errors import NotFound

from .base import share_context
from .errors import refusals_as_pages

_TEMPLATES = {
    "search": "frontend/quick.html",
    "quick": "frontend/modes/quick.html",
    "rematch": "frontend/modes/rematch.html",
}
_PLACEHOLDER_ID = "RACE_ID"  # js/navigation/shells.js replaces it with a race's id


@require_safe
@never_cache
@refusals_as_pages
def shell(request: HttpRequest, name: str) -> HttpResponse:
    """Render a page's template with a placeholder for the race's id.

    The script sends no cookie with this request, so answering it takes no database query.
    """
    if name not in _TEMPLATES:
        raise NotFound("There is no page at this address.")
    context = share_context(request, "races", _PLACEHOLDER_ID) | {"race": {"id": _PLACEHOLDER_ID}}
    return HttpResponse(render_to_string(_TEMPLATES[name], context))

from functools import cache

from django import template
from django.conf import settings
from django.urls import reverse

from frontend.views.operator import PAGES
from games.errors import Translatable
from games.infra import operator_files

register = template.Library()


@register.simple_tag
@cache
def fixed_url(name: str) -> str:
    """Reverse a URL name and cache the result, for the links that are on every page."""
    return reverse(name)


@register.simple_tag
def operator_pages() -> dict[str, Translatable]:
    """Return the titles of the pages that the operator has written, by name."""
    return {name: title for name, title in PAGES.items() if operator_files.exists(f"{name}.md")}


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """List each language's code and its own name. `get_available_languages` would translate it."""
    return list(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def hides_links(context: template.Context) -> bool:
    """Return whether the site's links would all lead this visitor back to the sign-in page."""
    return bool(settings.BY_INVITATION) and "user" in context and not context["user"].pk

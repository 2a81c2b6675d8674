from functools import cache

from django import template
from django.urls import reverse

from frontend.views.operator import PAGES
from games.infra import operator_files
from games.models import Sanction, User
from games.moderation.selectors import unread_notices as unread_notices_of

register = template.Library()


@register.simple_tag
@cache
def fixed_url(name: str) -> str:
    """`url`, worked out once, for the dozen links that are on every page."""
    return reverse(name)


@register.simple_tag
def operator_pages() -> list[str]:
    return [name for name in PAGES if operator_files.read_text(f"{name}.md") is not None]


@register.filter
def unread_notices(user: User) -> list[Sanction]:
    return unread_notices_of(user)

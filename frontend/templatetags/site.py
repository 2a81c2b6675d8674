from functools import cache

from django import template
from django.urls import reverse

from frontend.views.operator import PAGES
from games.infra import operator_files

register = template.Library()


@register.simple_tag
@cache
def fixed_url(name: str) -> str:
    """Reverse a URL name and cache the result, for the links that are on every page."""
    return reverse(name)


@register.simple_tag
def operator_pages() -> list[str]:
    return [name for name in PAGES if operator_files.exists(f"{name}.md")]

"""Pages that an operator writes, as files in the data directory."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, gettext, gettext_lazy
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from games.errors import NotFound
from games.infra import operator_files
from games.infra.discovery import discover
from games.invitations.access import open_to_strangers

from .errors import refusals_as_pages

PAGES = {
    "terms": gettext_lazy("Terms"),
    "privacy": gettext_lazy("Privacy"),
    "contact": gettext_lazy("Contact"),
}

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@open_to_strangers
@require_safe
@refusals_as_pages
def page(request: HttpRequest, name: str) -> HttpResponse:
    translated = operator_files.read_text(f"{name}.{get_language()}.md")
    text = translated or operator_files.read_text(f"{name}.md")
    if text is None:
        raise NotFound(gettext("This site has no “%(title)s” page.") % {"title": PAGES[name]})
    html = _as_html(text)
    context = {"title": PAGES[name], "html": html, "has_heading": html.startswith("<h1>")}
    return render(request, "frontend/operator_page.html", context)


def _as_html(markdown: str) -> str:
    """Render Markdown, aligning table cells with classes because the CSP forbids inline styles."""
    tokens = _MARKDOWN.parse(markdown)
    for token in tokens:
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@open_to_strangers
@require_safe
@refusals_as_pages
def robots(request: HttpRequest) -> HttpResponse:
    text = operator_files.read_text("robots.txt")
    return HttpResponse(_default_robots() if text is None else text, "text/plain; charset=utf-8")


@cache
def _default_robots() -> str:
    if settings.BY_INVITATION:
        return "User-agent: *\nDisallow: /\n"
    paths = [path for urls in discover("urls") for path in getattr(urls, "robots_disallow", [])]
    return "User-agent: *\n" + "".join(f"Disallow: /{path}\n" for path in sorted(paths))

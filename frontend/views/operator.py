"""Pages that an operator writes, as files in the data directory."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from games.errors import NotFound
from games.infra import operator_files

from .errors import refusals_as_pages

PAGES = ("terms", "privacy", "contact")

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# Crawlers are kept out of races, which are shared by link, and out of endless or costly pages.
_UNLISTED = "admin/ api/v1/ challenge contests/ oauth/ overlay/ players/ quick races/ series/"
_ROBOTS = "User-agent: *\n" + "".join(f"Disallow: /{path}\n" for path in _UNLISTED.split())


@require_safe
@refusals_as_pages
def page(request: HttpRequest, name: str) -> HttpResponse:
    text = operator_files.read_text(f"{name}.md")
    if text is None:
        raise NotFound(f"This site has no {name} page.")
    html = _as_html(text)
    context = {"title": name.title(), "html": html, "has_heading": html.startswith("<h1>")}
    return render(request, "frontend/operator_page.html", context)


def _as_html(markdown: str) -> str:
    """Render Markdown, aligning table cells with classes because the CSP forbids inline styles."""
    tokens = _MARKDOWN.parse(markdown)
    for token in tokens:
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@require_safe
@refusals_as_pages
def robots(request: HttpRequest) -> HttpResponse:
    text = operator_files.read_text("robots.txt")
    return HttpResponse(_ROBOTS if text is None else text, "text/plain; charset=utf-8")

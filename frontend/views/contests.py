from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend import paces
from frontend.previews import contest_preview
from games.modes.contest.models import Contest
from games.modes.contest.selectors import contest_view, entries_of, get_contest
from games.modes.contest.services import advance_contest
from games.races.selectors import race_view

from .base import linked, live_page, qr_code_of
from .errors import refusals_as_pages


@live_page
def new_contest(request: HttpRequest) -> HttpResponse:
    context = paces.form_context() | {"days_ahead": Contest.MAX_DAYS_AHEAD}
    return render(request, "frontend/new_contest.html", context)


@live_page
def contest(request: HttpRequest, contest_id: str) -> HttpResponse:
    context = linked(request, "contests", contest_id)
    shown = advance_contest(contest_id)
    view = contest_view(shown, context["origin"])
    context |= {
        "contest": view,
        "host": shown.host,
        "preview": contest_preview(view, shown.host.name),
    }
    return render(request, "frontend/contest.html", context)


@live_page
def replay(request: HttpRequest, contest_id: str) -> HttpResponse:
    shown = advance_contest(contest_id)
    first = entries_of(shown).order_by("created_at").first()
    if shown.status != Contest.Status.FINISHED or first is None:
        return redirect("contest", contest_id)
    context = linked(request, "contests", shown.id)
    preview = contest_preview(contest_view(shown, ""), shown.host.name)
    context |= {"race": race_view(first), "preview": preview}
    return render(request, "frontend/replay.html", context)


@refusals_as_pages
def qr_code(request: HttpRequest, contest_id: str) -> HttpResponse:
    return qr_code_of(request, "contests", get_contest(contest_id).id)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend import paces
from frontend.previews import (
    NAMES_SHOWN,
    format_in_utc,
    result_sentence,
)
from frontend.views.base import live_page, qr_code_of, share_context
from frontend.views.errors import refusals_as_pages
from games.engine.views import Json
from games.modes.contest.models import Contest
from games.modes.contest.selectors import contest_view, entries_of, get_contest
from games.modes.contest.services import advance_contest
from games.races.selectors import race_view


@live_page
def new_contest(request: HttpRequest) -> HttpResponse:
    context = paces.form_context() | {"days_ahead": Contest.MAX_DAYS_AHEAD}
    return render(request, "frontend/new_contest.html", context)


@live_page
def contest(request: HttpRequest, contest_id: str) -> HttpResponse:
    context = share_context(request, "contests", contest_id)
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
    context = share_context(request, "contests", shown.id)
    preview = contest_preview(contest_view(shown, ""), shown.host.name)
    context |= {"race": race_view(first), "preview": preview}
    return render(request, "frontend/replay.html", context)


@refusals_as_pages
def qr_code(request: HttpRequest, contest_id: str) -> HttpResponse:
    return qr_code_of(request, "contests", get_contest(contest_id).id)


def contest_preview(contest: Json, host_name: str) -> dict[str, str]:
    entries = sorted(contest["entries"], key=lambda entry: entry["place"] or 0)
    if contest["status"] == "open":
        deadline = format_in_utc(contest["closes_at"])
        description = f"Play the same solitaire deal when you like, by {deadline}. No sign-up."
    else:
        description = " ".join(map(result_sentence, entries[:NAMES_SHOWN])) or "Nobody played."
    return {"title": contest["name"] or f"{host_name}’s contest", "description": description}

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from frontend import paces
from frontend.previews import (
    NAMES_SHOWN,
    result_sentence,
)
from frontend.views.base import live_page, qr_code_of, share_context
from frontend.views.errors import refusals_as_pages
from games.engine.views import Json
from games.modes.contest.models import Contest
from games.modes.contest.selectors import contest_view, entries_of, get_contest
from games.modes.contest.services import advance_contest
from games.races.selectors import race_view
from games.words.dates import format_in_utc
from games.words.names import display_name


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
        description = gettext(
            "Play the same solitaire deal when you like, by %(deadline)s. No sign-up."
        ) % {"deadline": deadline}
    else:
        description = " ".join(map(result_sentence, entries[:NAMES_SHOWN])) or gettext(
            "Nobody played."
        )
    return {
        "title": contest["name"]
        or gettext("%(name)s’s contest") % {"name": display_name(host_name)},
        "description": description,
    }

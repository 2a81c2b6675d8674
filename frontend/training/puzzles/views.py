from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext

from frontend.views.base import live_page, shareable_origin, signed_in_user, throttle_costly_page
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.training.progress.studies import catch_up_and_study
from games.training.puzzles import services as puzzles
from games.training.puzzles.selectors import HABITS, puzzle_view


@live_page
@in_lane(lanes.TABLES)
def next_puzzle(request: HttpRequest) -> HttpResponse:
    throttle_costly_page(request)
    if user := signed_in_user(request):
        catch_up_and_study(user)
    chosen = puzzles.next_puzzle(user, request.GET.get("habit", ""), request.GET.get("after", ""))
    query = urlencode(_habit_in(request))
    return redirect(f"{reverse('puzzle', args=[chosen.id])}?{query}".removesuffix("?"))


@live_page
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    origin = shareable_origin(request)
    found = puzzles.get_puzzle(puzzle_id)
    shown = puzzle_view(found, signed_in_user(request), origin)
    next_query = urlencode(_habit_in(request) | {"after": puzzle_id})
    context = {
        "puzzle": shown,
        "is_from_a_game": found.owner_id is not None,
        "next_url": f"{reverse('next-puzzle')}?{next_query}",
        "origin": origin,
        "preview": {
            "title": gettext("A solitaire puzzle"),
            "description": gettext("Every card is in sight, and there is a win. Can you find it?"),
        },
    }
    return render(request, "frontend/training/puzzle.html", context)


def _habit_in(request: HttpRequest) -> dict[str, str]:
    """Return the query that keeps a player on puzzles about one habit, if they chose one."""
    return {"habit": request.GET["habit"]} if request.GET.get("habit") in HABITS else {}

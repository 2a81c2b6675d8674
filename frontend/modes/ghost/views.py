from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from frontend.previews import caveats_in_brackets, player_name, result_summary
from frontend.views.base import live_page, shareable_origin
from games.engine.views import Json
from games.errors import Invalid, NotFound
from games.modes.ghost.selectors import ghost_view
from games.races.locking import advance_race
from games.races.results import finished_game


@live_page
def ghost(request: HttpRequest, race_id: str, user_id: str) -> HttpResponse:
    """Render the page that offers a race against a recorded game, with its result but no cards."""
    try:
        game = finished_game(advance_race(race_id), user_id, "ghost")
    except Invalid:
        raise NotFound(gettext("That user did not play in that race.")) from None
    shown, origin = ghost_view(game), shareable_origin(request)
    context = {"ghost": shown, "origin": origin, "preview": ghost_preview(shown)}
    return render(request, "frontend/ghost.html", context | {"variant": game.race.deal.variant})


def ghost_preview(ghost: Json) -> dict[str, str]:
    result = gettext("Their result: %(result)s.") % {"result": result_summary(ghost)}
    invitation = gettext("Race them on the same cards: no sign-up.")
    return {
        "title": gettext("Can you beat %(name)s?") % {"name": player_name(ghost)},
        "description": f"{result}{caveats_in_brackets(ghost['caveats'])} {invitation}",
    }

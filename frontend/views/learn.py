from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext

from frontend.lessons import LESSONS
from games.engine.errors import EngineError
from games.engine.game import GameState, UndoRule
from games.engine.moves import parse_move
from games.engine.views import game_view
from games.words.reasons import explain

_MAX_MOVES = 200


def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/learn.html")


def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/guide.html", {"has_pool": settings.POOL_SIZE > 0})


def lesson_board(request: HttpRequest, name: str) -> HttpResponse:
    """Play the query's `moves` in a tutorial lesson, and return the game and next prompt as JSON.

    Nothing is stored.
    """
    if name not in LESSONS:
        raise Http404
    lesson, moves = LESSONS[name], request.GET.get("moves", "").split()[:_MAX_MOVES]
    game = GameState.start(lesson.opening, UndoRule.FULL)
    try:
        for move in moves:
            game = game.play(parse_move(move), 0)
    except EngineError as error:
        return JsonResponse({"code": "illegal_move", "detail": explain(error.reason)}, status=422)

    script = [move for move, _ in lesson.steps]
    is_done = moves[: len(script)] == script
    wanted, words = (
        None,
        lesson.moral if is_done else gettext("That is legal too, but not the idea here."),
    )
    if not is_done and moves == script[: len(moves)]:
        wanted, words = lesson.steps[len(moves)]
    return JsonResponse(
        {"game": game_view(game), "wanted": wanted, "words": words, "done": is_done}
    )

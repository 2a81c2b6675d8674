from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "puzzles",
    {
        "puzzles/next": views.NextPuzzle,
        "puzzles/<str:puzzle_id>": views.PuzzleDetail,
        "puzzles/<str:puzzle_id>/attempts": views.Attempts,
    },
)

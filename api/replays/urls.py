from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "replays",
    {
        "races/<str:race_id>/replay": views.RaceReplay,
        "races/<str:race_id>/replay/boards/<int:player>": views.ReplayBoards,
        "replays": views.PublicReplays,
        "replays/verify": views.Verify,
        "replays/boards/<int:player>": views.BoardsOfFile,
        "races/<str:race_id>/history": views.OwnHistory,
        "keys": views.Keys,
    },
)

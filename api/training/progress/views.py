from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.views import caller
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.training.progress.selectors import progress_view
from games.training.progress.studies import catch_up_and_study

from . import responses


class Progress(APIView):
    @route("getProgress", responses.PlayerProgress, limit=windows.TABLES)
    @in_lane(lanes.TABLES)
    def get(self, request: Request) -> Response:
        """Read your figures week by week, your place on the ladder of bots, and your habits.

        This also queues a study of your latest 30 games. Ask again while `games_to_study` is not 0.
        """
        user = caller(request)
        return Response(progress_view(user, catch_up_and_study(user)))

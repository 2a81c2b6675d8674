from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from api.common.problems import problem_response
from games.errors import Unavailable
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.invitations.access import open_to_strangers
from games.operations.health import can_write


@open_to_strangers
@never_cache
@in_lane(lanes.MOVES)
def healthz(request: HttpRequest) -> HttpResponse:
    if can_write():
        return JsonResponse({"status": "ok"})
    return problem_response(Unavailable("The database cannot be written."))

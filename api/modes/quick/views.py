from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.shapes import Body
from api.common.views import caller
from games.modes.quick import queue

from . import responses


class Queue(APIView):
    @route("joinQueue", responses.Pairing, refusals="rate_limited")
    def post(self, request: Request) -> Response:
        """Wait for a quick match.

        Repeat it every second or so: a ticket lapses after 30 s. It gives the same race until
        that starts. Send `ready` there within 20 s.
        """
        Body.read(request.data)
        queue.QUEUE_CALLS.spend(caller(request).id)
        return Response(queue.ask(caller(request)))

    @route("leaveQueue", responses.Pairing, refusals="rate_limited")
    def delete(self, request: Request) -> Response:
        """Stop waiting.

        A match that waits for its players is called off. You get the id of one that is already
        counting down.
        """
        queue.QUEUE_CALLS.spend(caller(request).id)
        return Response({"race": queue.withdraw(caller(request))})

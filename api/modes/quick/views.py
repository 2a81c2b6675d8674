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
        """Join the queue for a quick match, or keep your place in it.

        Repeat this about once a second; after 30 s without a call you leave the queue. Once you are
        paired, each call returns the same race until it starts. Call its `ready` within 20 s.
        """
        Body.read(request.data)
        queue.QUEUE_CALLS.spend(caller(request).id)
        return Response(queue.ask(caller(request)))

    @route("leaveQueue", responses.Pairing, refusals="rate_limited")
    def delete(self, request: Request) -> Response:
        """Leave the quick match queue.

        If you have been paired, the race is cancelled, unless its countdown has begun. In that case
        the response has the race's id.
        """
        queue.QUEUE_CALLS.spend(caller(request).id)
        return Response({"race": queue.withdraw(caller(request))})

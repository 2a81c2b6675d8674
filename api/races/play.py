from django.utils.translation import gettext
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.views import OpenToRead, caller
from games.accounts.selectors import get_user
from games.errors import Forbidden
from games.infra.addresses import client_address
from games.infra.limits import lanes, moves
from games.infra.limits.lanes import in_lane
from games.infra.threads import on_event_loop
from games.races import play
from games.races.selectors import get_race, open_board_view, watchers

from . import requests, responses


class OwnGame(APIView):
    @route("getGame", responses.Game, refusals="not_a_player not_started cancelled")
    def get(self, request: Request, race_id: str) -> Response:
        """Read your board, and the moves that are legal on it."""
        return Response(on_event_loop(play.advance_and_read_game, race_id, caller(request).id))


class Moves(APIView):
    @route(
        "move",
        responses.Game,
        body=requests.NewMove,
        refusals="bad_move illegal_move seq_conflict game_over not_a_player "
        "not_started cancelled rate_limited",
    )
    @in_lane(lanes.MOVES)
    def post(self, request: Request, race_id: str) -> Response:
        """Play a move.

        It is answered once it is on disk. Sending a stored move again is safe.
        """
        body = requests.NewMove.read(request.data)
        on_event_loop(moves.spend, moves.Mover(caller(request).id, client_address(request)))
        game = on_event_loop(play.submit, race_id, caller(request).id, body["seq"], body["move"])
        return Response(game)


class OpenBoard(OpenToRead):
    def perform_authentication(self, request: Request) -> None:
        """Authenticate lazily, so that a bad token does not stop anyone from reading a board."""

    @route(
        "getOpenBoard", responses.OpenBoard, refusals="forbidden not_a_player not_started cancelled"
    )
    def get(self, request: Request, race_id: str, user_id: str) -> Response:
        """Read a player's board.

        The race must have `open_boards` set, or list you in `may_watch`.
        """
        race = get_race(race_id)
        allowed = watchers(race, list(race.games.all()))
        if not race.open_boards and not (allowed and request.user.pk in allowed):
            raise Forbidden(gettext("The boards of this race are private until it finishes."))
        game = on_event_loop(play.advance_and_read_game, race_id, get_user(user_id).id)
        return Response(open_board_view(user_id, game))

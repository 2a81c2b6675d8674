"""The exceptions that refuse a request. Each class has one stable error `code` of the API."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from django.utils.translation import gettext, gettext_lazy

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

# Text that is translated already, or that `gettext_lazy` will translate when it is shown.
Translatable: TypeAlias = "str | _StrPromise"


class Refusal(Exception):
    """The base class of errors that are reported to the client, with any extra `fields`."""

    code: ClassVar[str]
    status: ClassVar[int]
    detail: Translatable  # a message that is fit to show to a player

    def __init__(self, detail: "Translatable | None" = None, **fields: Any) -> None:
        self.detail = detail or self.detail
        self.fields = fields
        super().__init__(self.detail)

    @property
    def reasons(self) -> list[str]:
        """Return the messages to show on a web page, without the field names that `detail` has."""
        by_field = self.fields.get("errors", {})
        return [reason for reasons in by_field.values() for reason in reasons] or [str(self.detail)]

    @property
    def headers(self) -> dict[str, str]:
        wait_s = self.fields.get("retry_after")
        return {"Retry-After": str(wait_s)} if wait_s else {}


class Invalid(Refusal):
    code, status = "invalid", 400

    def __init__(self, by_field: Mapping[str, Sequence[Translatable]]) -> None:
        errors = {field: [*map(str, messages)] for field, messages in by_field.items()}
        sentences = (
            message if field == "body" else f"{field}: {message}"
            for field, messages in errors.items()
            for message in messages
        )
        super().__init__(" ".join(sentences), errors=errors)


class BadMove(Refusal):
    code, status = "bad_move", 400


class Unauthenticated(Refusal):
    code, status = "unauthenticated", 401
    detail = gettext_lazy("You are not signed in.")


class Forbidden(Refusal):
    code, status = "forbidden", 403


class NotAPlayer(Refusal):
    code, status = "not_a_player", 403
    detail = gettext_lazy("You have no seat in this race.")


class NotFound(Refusal):
    code, status = "not_found", 404
    detail = gettext_lazy("There is nothing at this address.")


class MethodNotAllowed(Refusal):
    code, status = "method_not_allowed", 405


class TooSlow(Refusal):
    code, status = "too_slow", 408


class NameTaken(Refusal):
    code, status = "name_taken", 409
    detail = gettext_lazy("An account already has that name. Choose another.")


class DealUsed(Refusal):
    code, status = "deal_used", 409
    detail = gettext_lazy(
        "A sealed deal serves one race, and this one has its race. Make a new deal."
    )


class RaceFull(Refusal):
    code, status = "race_full", 409
    detail = gettext_lazy("Every seat is taken, but you can watch.")


class NoPlayers(Refusal):
    code, status = "no_players", 409
    detail = gettext_lazy("Nobody has taken a seat yet.")


class AlreadyStarted(Refusal):
    code, status = "already_started", 409
    detail = gettext_lazy("The race has already started.")


class NotStarted(Refusal):
    code, status = "not_started", 409
    detail = gettext_lazy("The race has not started yet.")


class NotFinished(Refusal):
    code, status = "not_finished", 409
    detail = gettext_lazy("The race has not finished yet.")


class Cancelled(Refusal):
    code, status = "cancelled", 409
    detail = gettext_lazy("The race was cancelled before it started.")


class GameOver(Refusal):
    code, status = "game_over", 409
    detail = gettext_lazy("Your game has ended.")


class SeriesOver(Refusal):
    code, status = "series_over", 409
    detail = gettext_lazy("This series is over.")


class ContestOver(Refusal):
    code, status = "contest_over", 409
    detail = gettext_lazy("This contest has closed.")


class TournamentOver(Refusal):
    code, status = "tournament_over", 409
    detail = gettext_lazy("This tournament is over.")


class ClubFull(Refusal):
    code, status = "club_full", 409
    detail = gettext_lazy("This club has no room for another member.")


class ChallengeClosed(Refusal):
    code, status = "challenge_closed", 409
    detail = gettext_lazy("This challenge is no longer open.")


class AnalysisFailed(Refusal):
    code, status = "analysis_failed", 409
    detail = gettext_lazy("The solver could not analyse this race. Its result and replay stand.")


class SeqConflict(Refusal):
    code, status = "seq_conflict", 409

    def __init__(self, game_seq: int) -> None:
        detail = gettext("Your game is at move %(seq)s, so its next move is number %(next)s.") % {
            "seq": game_seq,
            "next": game_seq + 1,
        }
        super().__init__(detail, game_seq=game_seq)


class TooLarge(Refusal):
    code, status = "too_large", 413


class IllegalMove(Refusal):
    code, status = "illegal_move", 422


class IdempotencyConflict(Refusal):
    code, status = "idempotency_conflict", 422
    detail = gettext_lazy("That Idempotency-Key was used for a different request. Use a new key.")


class RateLimited(Refusal):
    code, status = "rate_limited", 429

    def __init__(self, limit: str, wait_s: int) -> None:
        advice = gettext("Try again in %(seconds)s s.") % {"seconds": wait_s}
        super().__init__(f"{limit} {advice}", retry_after=wait_s)


class ServerFault(Refusal):
    code, status = "server_error", 500
    detail = gettext_lazy("Something broke on our side.")


class Unavailable(Refusal):
    code, status = "unavailable", 503
    detail = gettext_lazy("The server cannot do this just now. Try again in a moment.")

    def __init__(self, detail: "Translatable | None" = None) -> None:
        super().__init__(detail, retry_after=1)

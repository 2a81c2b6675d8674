"""An example of every refusal, for the schemas."""

from django.utils import translation

from api.common.problems import TOKEN_HINT
from games import errors

_WITH_ARGUMENTS: list[errors.Refusal] = [
    errors.Invalid({"seats": ["Must be a whole number."]}),
    errors.BadMove("'r5-f' is not a move."),
    errors.Unauthenticated(hint=TOKEN_HINT),
    errors.Forbidden("Only the host can start the race."),
    errors.MethodNotAllowed('Method "PUT" not allowed.'),
    errors.TooSlow("The body did not arrive within 10 s."),
    errors.SeqConflict(12),
    errors.TooLarge("The body is over the limit of 64 KiB."),
    errors.IllegalMove("A space never takes a tableau pile."),
    errors.RateLimited("Too many moves: the limit is 20 a second.", 1),
]
_GIVEN = {refusal.code: refusal for refusal in _WITH_ARGUMENTS}

# One refusal of every code.
with translation.override("en"):
    REFUSALS = {
        kind.code: _GIVEN.get(kind.code) or kind() for kind in errors.Refusal.__subclasses__()
    }

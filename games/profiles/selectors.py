"""Views of a player's profile, built only from races that the viewer may see."""

from games import clock
from games.accounts.selectors import user_view
from games.engine.views import Json
from games.infra.paging import PAGE_SIZE, Cursor, Page
from games.models import User
from games.modes.daily import selectors as daily
from games.ratings import selectors as ratings

from .records import Record, record_of


def profile_view(user: User, viewer: User | None) -> Json:
    record = record_of(user, viewer)
    return {
        "user": user_view(user),
        "created_at": clock.timestamp(user.created_at),
        "banned": user.banned,
        "ranking": ratings.entry_of(user),
        "streak": daily.streak(user),
        "races": record.races,
        "cleared": record.cleared,
        "best_times": record.best_times,
    }


def opponents(user: User, viewer: User | None, after: Cursor | None = None) -> Page[Json]:
    """Return a page of the user's results against each opponent, most frequent opponent first."""
    record = record_of(user, viewer)
    order = sorted((-races, user_id) for user_id, races in record.meetings.items())
    if after:
        races, user_id = after.key(2)
        order = [each for each in order if each > (-races, user_id)]
    ids = [user_id for _, user_id in order[:PAGE_SIZE]]
    following = Cursor((record.meetings[ids[-1]],), ids[-1]) if order[PAGE_SIZE:] else None
    users = User.objects.in_bulk(ids)
    return Page([_opponent_view(users[each], record) for each in ids], following)


def _opponent_view(opponent: User, record: Record) -> Json:
    wins, losses = record.wins[opponent.id], record.losses[opponent.id]
    return {
        "user": user_view(opponent),
        "wins": wins,
        "losses": losses,
        "ties": record.meetings[opponent.id] - wins - losses,
    }

"""Queries for tournaments, who may see and run them, and their JSON views."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.accounts.selectors import user_view, user_views
from games.competitions.clubs import selectors as clubs
from games.engine.ratings import Skill
from games.engine.tables import Total, table
from games.engine.views import Json
from games.errors import Forbidden
from games.infra.lookup import by_id
from games.models import Race, User

from .models import Entry, Leg, Match, Tournament

NO_SUCH_TOURNAMENT = gettext_lazy("There is no tournament with that id.")
MAX_MATCHES_LISTED = 1000
# A large arena's news goes to hundreds of sockets, so it has only the top and the latest.
BRIEF_STANDINGS, BRIEF_MATCHES = 100, 20


def get_tournament(tournament_id: str) -> Tournament:
    return by_id(Tournament.objects.select_related("club"), tournament_id, NO_SUCH_TOURNAMENT)


def get_visible_tournament(tournament_id: str, viewer_id: str | None) -> Tournament:
    tournament = get_tournament(tournament_id)
    require_visible_tournament(tournament, viewer_id)
    return tournament


def require_visible_tournament(tournament: Tournament, viewer_id: str | None) -> None:
    clubs.require_visible(tournament.club, viewer_id, NO_SUCH_TOURNAMENT)


def may_manage(tournament: Tournament, user_id: str | None) -> bool:
    if tournament.club:
        return clubs.is_organiser(tournament.club, user_id)
    return user_id is not None and user_id == tournament.host_id


def require_manager(tournament: Tournament, user: User) -> None:
    if not may_manage(tournament, user.id):
        raise Forbidden(
            gettext("Only the tournament’s host, or its club’s organisers, can do that.")
        )


def live_tournaments() -> QuerySet[Tournament]:
    """Return those that have not ended: the running first, and then the soonest."""
    live = Tournament.objects.filter(finished_at=None)
    return live.order_by("status", F("scheduled_at").asc(nulls_last=True), "-created_at")


def tournaments_of(user: User) -> QuerySet[Tournament]:
    """Return those that the user hosts or has entered, and may still see."""
    entered = user.tournament_entries.filter(status__in=Entry.IN).order_by().values("tournament")
    own = Tournament.objects.filter(pk__in=entered.union(user.hosted_tournaments.values("pk")))
    return own.filter(_visible_to(user))


def _visible_to(user: User) -> Q:
    return Q(club=None) | Q(club__listed=True) | Q(club__in=clubs.clubs_of(user))


def upcoming_tournaments(user: User | None) -> list[Tournament]:
    """Return the few to show on the home page: those that the user is in, and the site's own."""
    wanted = Q(schedule__isnull=False)
    if user:
        entered = user.tournament_entries.filter(status__in=Entry.IN).values("tournament")
        wanted |= Q(_visible_to(user), pk__in=entered) | Q(host=user, club=None)
    return list(live_tournaments().filter(wanted)[:3])


def entries_by_seed(tournament: Tournament) -> list[Entry]:
    """List a waiting tournament's entrants: any who were seeded by hand, and then by rating."""
    entries = tournament.entries.filter(status=Entry.Status.PLAYING, user__is_active=True)
    rating = Coalesce("user__rating__shown", Skill().shown)
    in_order = entries.order_by(F("seed").asc(nulls_last=True), rating.desc(), "id")
    return list(_with_users(in_order))


def entries_of(tournament: Tournament) -> list[Entry]:
    """List the entries that its table and matches refer to. A knockout's are in order of seed."""
    if tournament.started_at is None:
        return entries_by_seed(tournament)
    entries = _with_users(tournament.entries.all())
    if tournament.is_arena:
        return list(entries.exclude(status=Entry.Status.LEFT))
    return list(entries.exclude(seed=None).order_by("seed"))


def _with_users(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Load only what a table shows, since an arena's 500 rows are read for each arrival."""
    shown = (f"user__{name}" for name in ("name", "handle", "bot", "is_active"))
    own = ("tournament", "status", "seed", "points", "cards", "streak")
    return entries.select_related("user").only(*own, *shown)


def is_in_table(entry: Entry) -> bool:
    return entry.user.is_active and entry.status != Entry.Status.REMOVED


def table_of(entries: Sequence[Entry]) -> list[tuple[int, Entry]]:
    by_user = {entry.user_id: entry for entry in entries if is_in_table(entry)}
    totals = {key: Total(entry.points, entry.cards) for key, entry in by_user.items()}
    return [(place, by_user[user_id]) for place, user_id in table(totals)]


def tournament_summary(tournament: Tournament, origin: str) -> Json:
    times: dict[str, datetime | None] = {
        name: getattr(tournament, name)
        for name in ("created_at", "scheduled_at", "started_at", "ends_at", "finished_at")
    }
    return {
        "id": tournament.id,
        "url": f"{origin}/tournaments/{tournament.id}",
        "name": tournament.name,
        "format": str(tournament.format),
        "status": str(tournament.status),
        "host": tournament.host_id,
        "club": tournament.club_id,
        "public": tournament.public,
        "bots": tournament.bots,
        "admission": str(tournament.admission),
        "best_of": tournament.best_of,
        "minutes": tournament.minutes,
        "ready_s": tournament.ready_s,
        **{name: moment and clock.timestamp(moment) for name, moment in times.items()},
    }


def tournament_view(tournament: Tournament, origin: str, *, is_brief: bool = False) -> Json:
    entries = entries_of(tournament)
    users, rows = user_views(entry.user for entry in entries), table_of(entries)
    is_cut = is_brief and tournament.is_arena
    latest = tournament.matches.order_by("-id")[: BRIEF_MATCHES if is_cut else MAX_MATCHES_LISTED]
    return tournament_summary(tournament, origin) | {
        "players": len(rows),
        "entrants": [] if tournament.is_arena else [users[entry.user_id] for entry in entries],
        "matches": match_views(list(latest)),
        "standings": [
            {
                "place": place,
                "user": users[entry.user_id],
                "points": entry.points,
                "cards": entry.cards,
                "streak": entry.streak,
                "paused": entry.status == Entry.Status.PAUSED,
            }
            for place, entry in rows[: BRIEF_STANDINGS if is_cut else None]
        ],
    }


def match_views(matches: Sequence[Match]) -> list[Json]:
    legs = defaultdict(list)
    for leg in _legs_of(matches).values("match", "race", "winner"):
        legs[leg["match"]].append(leg)
    return [
        {
            "round": match.round,
            "position": match.position,
            "players": match.players,
            "races": [leg["race"] for leg in legs[match.pk]],
            "wins": [
                sum(leg["winner"] == each for leg in legs[match.pk]) for each in match.players
            ],
            "winner": match.winner_id,
            "outcome": str(match.outcome) or None,
        }
        for match in sorted(matches, key=lambda match: (match.round, match.position))
    ]


def _legs_of(matches: Sequence[Match]) -> QuerySet[Leg]:
    if not matches:
        return Leg.objects.none()
    since = min(match.pk for match in matches)
    legs = Leg.objects.filter(match__tournament=matches[0].tournament_id, match__gte=since)
    return legs.exclude(race__status=Race.Status.CANCELLED).order_by("number")


def own_entry_view(tournament: Tournament, user_id: str) -> Json:
    """Describe where a user stands in a tournament, and which race is theirs now."""
    entry = tournament.entries.filter(user=user_id).first()
    own = tournament.matches.filter(Q(first=user_id) | Q(second=user_id))
    latest = own.select_related("first", "second").order_by("id").last()
    current = latest if latest and not latest.outcome else None
    opponent = current and (current.second if current.first_id == user_id else current.first)
    race = current and Race.objects.filter(leg__match=current, status__in=Race.LIVE).first()
    ready_by = race.due if race and race.status == Race.Status.WAITING else None
    is_placed = entry and tournament.started_at and entry.status != Entry.Status.REMOVED
    return {
        "tournament": tournament.id,
        "status": str(tournament.status),
        "state": _state_of(tournament, entry, latest),
        "race": race.id if race else None,
        "ready_by": clock.timestamp(clock.to_datetime(ready_by)) if ready_by else None,
        "opponent": user_view(opponent) if opponent else None,
        "match": match_views([latest])[0] if latest and not tournament.is_arena else None,
        "place": _place_of(tournament, entry) if entry and is_placed else None,
        "points": entry.points if entry else 0,
        "streak": entry.streak if entry else 0,
        "may_manage": may_manage(tournament, user_id),
    }


def _state_of(tournament: Tournament, entry: Entry | None, latest: Match | None) -> str:
    if entry is None:
        return "none"
    if entry.status != Entry.Status.PLAYING:
        return str(entry.status)
    if latest and not latest.outcome:
        return "paired"
    has_lost = not tournament.is_arena and latest and latest.winner_id not in (None, entry.user_id)
    return "out" if has_lost else "waiting"


def _place_of(tournament: Tournament, entry: Entry) -> int:
    others = tournament.entries.filter(user__is_active=True).exclude(status=Entry.Status.REMOVED)
    ahead = Q(points__gt=entry.points) | Q(points=entry.points, cards__gt=entry.cards)
    return 1 + others.filter(ahead).count()

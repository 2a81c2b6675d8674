from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from frontend.competitions.seasons.context import season_context
from frontend.invitations.links import ask_for_invitation
from frontend.views.base import link_context, live_page, qr_code_response, signed_in_user, viewer_id
from frontend.views.repeats import form_id
from games import clock
from games.competitions.clubs import members, selectors
from games.competitions.clubs.models import Announcement, Club, Membership
from games.competitions.seasons.models import Night
from games.competitions.seasons.nights import has_begun
from games.competitions.seasons.selectors import nights_to_come
from games.competitions.tournaments.selectors import live_tournaments
from games.engine.views import Json
from games.errors import Forbidden, NotFound
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import Cursor, newest
from games.infra.zones import zone_names
from games.invitations.access import is_stranger, open_to_strangers_if
from games.invitations.services import check_invitation
from games.modes.series.models import Entrant, Series

_HISTORY_LENGTH = 50


@live_page
def clubs(request: HttpRequest) -> HttpResponse:
    user, listed = signed_in_user(request), Club.objects.filter(listed=True)
    context = {
        "own": selectors.clubs_of(user).order_by("name") if user else [],
        "listed": newest(listed, [listed], Cursor.parse(request.GET.get("cursor"))),
        "zones": zone_names().values(),
    }
    return render(request, "frontend/clubs/list.html", context)


@open_to_strangers_if(lambda request, club_id: "invite" in request.GET)
@live_page
@in_lane(lanes.TABLES)
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    """Show a club to those who may see it, or its invitation to those who have its link."""
    user_id, invite = viewer_id(request), request.GET.get("invite", "")
    if is_stranger(user_id):
        try:
            if (path := check_invitation(invite)) != request.get_full_path():
                return redirect(path)  # It is another club's, or has been mangled in passing.
        except Forbidden as refusal:
            return ask_for_invitation(request, refusal)
    try:
        found = selectors.get_club(club_id)
        if not members.is_invited(found, invite):
            selectors.require_visible(found, user_id, selectors.NO_SUCH_CLUB)
    except NotFound:
        return render(request, "frontend/clubs/missing.html", status=404)
    context = link_context(request, selectors.invitation_link(found, ""))
    context |= {
        "club": selectors.club_view(found, user_id, context["origin"]),
        "title": found.title,
        "is_removed": found.memberships.filter(user=user_id, role=Membership.Role.REMOVED).exists(),
    }
    description = gettext("Join this club’s solitaire nights. All it takes is your name.")
    context["preview"] = {"title": found.title, "description": description}
    if is_stranger(user_id) or not selectors.may_see(found, user_id):
        return render(request, "frontend/clubs/invitation.html", context)
    context |= _roster_context(request, found) | _programme_context(found, user_id)
    return render(request, "frontend/clubs/club.html", context)


@live_page
def qr_code(request: HttpRequest, club_id: str) -> HttpResponse:
    found = selectors.get_club(club_id)
    if not selectors.is_organiser(found, viewer_id(request)):
        raise NotFound(selectors.NO_SUCH_CLUB)
    return qr_code_response(request, selectors.invitation_link(found, ""))


def _roster_context(request: HttpRequest, club: Club) -> Json:
    user = signed_in_user(request)
    is_organiser = selectors.is_organiser(club, user.id if user else None)
    roster = selectors.roster(club, with_removed=is_organiser)
    own = next((each for each in roster if user and each["user"]["id"] == user.id), None)
    return {
        "roster": [each for each in roster if each["role"] != Membership.Role.REMOVED],
        "removed": [each for each in roster if each["role"] == Membership.Role.REMOVED],
        "own": own,
        "has_namesake": own and user and own["user"]["name"] != user.name,
        "is_organiser": is_organiser,
        "is_owner": is_organiser and user and members.has_owners_powers(club, user.id),
        "form_id": form_id(request),
        "zones": zone_names().values() if is_organiser else (),
        "max_announcement": Announcement.MAX_LENGTH,
    }


def _programme_context(club: Club, user_id: str | None) -> Json:
    night = nights_to_come().filter(season__club=club).first()
    seasons = list(club.seasons.order_by("-created_at")[:_HISTORY_LENGTH])
    current = night.season if night else next(iter(seasons), None)
    ended = club.tournaments.filter(status="finished").order_by("-finished_at")
    return {
        "night": night,
        "may_enter": night and _is_expected(night, user_id),
        "seasons": seasons,
        "tournaments": live_tournaments().filter(club=club),
        "past_tournaments": ended[:_HISTORY_LENGTH],
        **(season_context(current) if current else {}),
    }


def _is_expected(night: Night, user_id: str | None) -> bool:
    """Return whether a night is on or about to begin, and this member has not left it."""
    series = night.series if night.status == Night.Status.OPEN else None
    if series is None or series.status != Series.Status.RUNNING:
        return False
    has_left = series.entrants.filter(user=user_id).exclude(status=Entrant.Status.PLAYING).exists()
    return not has_left and (
        night.scheduled_at - Night.OPENS_EARLY <= clock.now() or has_begun(night)
    )

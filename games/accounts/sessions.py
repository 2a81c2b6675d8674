"""Browser sessions. A guest has no password, so their session is their only identity."""

import re
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from games import clock
from games.infra.db_errors import OUTAGE_ERRORS
from games.models import User

# Version 1.0 used Django's default cookie name. Another site on the same host may use it too, so
# this cookie is read but never written.
_SHARED_COOKIE_NAME = "sessionid"
_EXTENDED_ON = "extended_on"


class LastingSessionMiddleware(SessionMiddleware):
    """Session middleware that renews a session's lifetime on the first page view of each day."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, clock.today().isoformat()
        is_page = response.status_code == 200 and "text/html" in response.get("Content-Type", "")
        is_visit = is_page and session.accessed and SESSION_KEY in session
        if is_visit and not session.modified and session.get(_EXTENDED_ON) != today:
            session[_EXTENDED_ON] = today
            with suppress(SessionInterrupted, *OUTAGE_ERRORS), transaction.atomic():
                return super().process_response(request, response)
            session.modified = False  # The save failed, so serve the page without renewing.
        return super().process_response(request, response)


def session_key_of(request: HttpRequest) -> str | None:
    cookies = request.COOKIES
    key = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(_SHARED_COOKIE_NAME, "")
    # A cookie can contain a NUL, which PostgreSQL would reject with an error.
    return key if re.fullmatch("[a-z0-9]{32}", key) else None


def banned_user_of(session: SessionBase) -> User | None:
    """Return this session's user if they are banned, or else None."""
    if SESSION_KEY not in session:
        return None
    user = User.objects.filter(pk=session[SESSION_KEY], banned=True).first()
    # A session ended by a password change must not reveal the ban's reason. So check its auth hash,
    # ignoring the "!" that each ban appends.
    held = session.get(HASH_SESSION_KEY, "").rstrip("!")
    is_theirs = user and constant_time_compare(held, user.get_session_auth_hash().rstrip("!"))
    return user if is_theirs else None


def valid_session_keys(keys: Collection[str]) -> set[str]:
    """Return the session keys not ended by expiry, sign-out, password change, ban or deletion."""
    rows = Session.objects.filter(pk__in=keys, expire_date__gt=clock.now())
    sessions = {row.pk: row.get_decoded() for row in rows}
    user_ids = [session.get(SESSION_KEY) for session in sessions.values()]
    users = User.objects.filter(pk__in=user_ids, is_active=True)
    valid = {(user.pk, user.get_session_auth_hash()) for user in users}
    return {
        key
        for key, session in sessions.items()
        if (session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)) in valid
    }

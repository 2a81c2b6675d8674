"""The session engine: Django's own, but it never looks up a key that it could not have made."""

import re

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can spell a NUL, which PostgreSQL would refuse with an error.
        return re.fullmatch("[a-z0-9]{32}", key or "") is not None

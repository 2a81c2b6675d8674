"""Error messages that explain a failed CSRF check to a player."""

from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.utils.translation import gettext

from games.errors import Forbidden


def csrf_refusal(reason: str) -> Forbidden:
    if REASON_NO_CSRF_COOKIE in reason:
        return Forbidden(
            gettext(
                "This site needs cookies to know who is playing. Allow them, then reload the page."
            )
        )
    if "Origin checking" in reason or "Referer checking" in reason:
        return Forbidden(
            gettext(
                "This page was opened at an address that the site does not know as its own. "
                "Whoever runs it should check DUCHESS_PUBLIC_URL."
            )
        )
    return Forbidden(gettext("This page had expired. Reload it, and try again."))

"""Detecting servers of one site that sign sessions with different secrets."""

from django.db import transaction
from django.utils.crypto import salted_hmac

from games import clock
from games.models import Site


def record_session_secret() -> bool:
    """Store a fingerprint of this server's secret. Return False if the previous one differed."""
    mark = salted_hmac("site", "secret", algorithm="sha256").hexdigest()[:16]
    with transaction.atomic():
        site, _ = Site.objects.get_or_create(pk=1, defaults={"checked_at": clock.now()})
        Site.objects.update(secret_mark=mark)
    return site.secret_mark in ("", mark)

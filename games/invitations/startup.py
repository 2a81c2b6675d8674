"""Keeping a site that is by invitation from opening by accident."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.models import Site


def check_sign_up() -> None:
    """Raise if the site was by invitation and its setting has gone, as by a typo or a restore."""
    if not settings.IS_SIGN_UP_SET and Site.objects.filter(by_invitation=True).exists():
        raise ImproperlyConfigured(
            "This site has been by invitation, and DUCHESS_SIGN_UP is not set. Set it to invited, "
            "or to open if strangers may now come in."
        )


def record_sign_up() -> None:
    check_sign_up()
    Site.objects.update(by_invitation=settings.BY_INVITATION)

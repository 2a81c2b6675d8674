"""What becomes of a user's apps when the user is banned or deleted."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import erasing_user, user_deactivated
from games.models import Authorization, User

from . import services


@receiver(erasing_user)
def delete_their_apps(user: User, **kwargs: Any) -> None:
    if user.apps.exists():
        services.delete_apps(user.apps.all())


@receiver(user_deactivated)
def revoke_authorizations(user: User, **kwargs: Any) -> None:
    """Those that they gave, and those given to their apps."""
    for given in (user.authorizations.all(), Authorization.objects.filter(app__owner=user)):
        if given.exists():
            services.revoke(given)

"""OAuth's receivers for bans, account deletion, cleanup and data export."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.accounts.events import erasing_user, exporting_user, user_deactivated
from games.accounts.titles import TitledModel, titled_models
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.models import App, Authorization, User

from . import services
from .selectors import allowed_app_view, allowed_apps, app_view, lapsed_tokens


@receiver(erasing_user)
def delete_their_apps(user: User, **kwargs: Any) -> None:
    if user.apps.exists():
        services.delete_apps(user.apps.all())


@receiver(user_deactivated)
def revoke_authorizations(user: User, **kwargs: Any) -> None:
    """Revoke the authorizations that the user granted, and those granted to the user's apps."""
    for given in (user.authorizations.all(), Authorization.objects.filter(app__owner=user)):
        if given.exists():
            services.revoke(given)


titled_models.append(TitledModel(App, "owner", placeholder=App.UNNAMED))


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    return {"apps' tokens": lapsed_tokens()}


@receiver(exporting_user)
def export_apps(user: User, origin: str, **kwargs: Any) -> Json:
    return {
        "apps": [app_view(app) for app in user.apps.order_by("created_at")],
        "allowed_apps": [allowed_app_view(app, user) for app in allowed_apps(user)],
    }

"""Queries and API views for OAuth apps and authorizations."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from games import clock
from games.accounts.selectors import token_digest, user_view
from games.engine.views import Json
from games.infra.lookup import is_id
from games.models import App, Authorization, Token, User
from games.models.users import Scope

APP_SCOPES = [Scope.READ.value, Scope.PLAY.value]
TOKEN_LIFETIME = timedelta(hours=8)
REFRESH_TOKEN_LIFETIME = timedelta(days=90)


def find_app(client_id: str) -> App | None:
    apps = App.objects.filter(owner__is_active=True).select_related("owner")
    return apps.filter(pk=client_id).first() if is_id(client_id) else None


def app_view(app: App) -> Json:
    return {
        "client_id": app.id,
        "name": app.display_name,
        "redirect_uris": app.redirect_uris,
        "created_at": clock.timestamp(app.created_at),
    }


def allowed_apps(user: User) -> QuerySet[App]:
    return App.objects.filter(pk__in=_in_force(user).values("app")).select_related("owner")


def allowed_app_view(app: App, user: User) -> Json:
    """Return one view of an app that merges all of the user's current authorizations of it."""
    given = list(_in_force(user).filter(app=app))
    return {
        "client_id": app.id,
        "name": app.display_name,
        "owner": user_view(app.owner),
        "scopes": [scope for scope in APP_SCOPES if any(scope in each.scopes for each in given)],
        "allowed_at": clock.timestamp(
            max((each.created_at for each in given), default=clock.now())
        ),
    }


def with_code(code: str) -> QuerySet[Authorization]:
    return Authorization.objects.filter(code_digest=token_digest(code))


def with_access_token(secret: str) -> QuerySet[Authorization]:
    return Authorization.objects.filter(token__digest=token_digest(secret))


def with_refresh_token(secret: str) -> QuerySet[Authorization]:
    """Return the authorization that this refresh token belongs to, even if it has been used."""
    return Authorization.objects.filter(family_digest=token_digest(family_of(secret)))


def family_of(refresh_token: str) -> str:
    return refresh_token.partition(".")[0]


def issued_within(period: timedelta) -> Q:
    """Return a filter for authorizations whose latest tokens were issued within this period."""
    return Q(token__expires_at__gt=clock.now() + TOKEN_LIFETIME - period)


def lapsed_tokens() -> QuerySet[Token]:
    """Return the app tokens that are too old to be refreshed."""
    return Token.objects.filter(
        expires_at__lte=clock.now() + TOKEN_LIFETIME - REFRESH_TOKEN_LIFETIME
    )


def _in_force(user: User) -> QuerySet[Authorization]:
    return user.authorizations.filter(issued_within(REFRESH_TOKEN_LIFETIME))

from collections.abc import Iterable
from hashlib import sha256

from django.db.models import Q, QuerySet
from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.engine.views import Json
from games.errors import Forbidden, Unauthenticated
from games.infra.lookup import by_id
from games.models import Block, Token, User
from games.models.users import OVERLAY

from .namesakes import disambiguate_names


def get_user(user_id: str) -> User:
    return by_id(User.objects.all(), user_id, gettext_lazy("There is no user with that id."))


def token_digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def get_token(secret: str) -> Token:
    for token in _valid_tokens(token_digest(secret)):
        if OVERLAY in token.scopes:
            raise Unauthenticated(gettext("That is an overlay's key, which signs nobody in."))
        if token.expires_at and token.expires_at <= clock.now():
            raise Unauthenticated(gettext("That token has expired. Refresh it."))
        return token
    raise Unauthenticated(gettext("That token is not valid. Sign in again for a new one."))


def get_overlay_key(secret: str) -> Token:
    for token in _valid_tokens(token_digest(secret)):
        if OVERLAY in token.scopes:
            return token
    raise Forbidden(gettext("That overlay key is mistyped, or has been revoked."))


def _valid_tokens(digest: str) -> QuerySet[Token]:
    return Token.objects.select_related("user").filter(digest=digest, user__is_active=True)


def user_view(user: User) -> Json:
    return {"id": user.id, "name": user.name, "guest": user.guest, "bot": user.bot}


def user_views(users: Iterable[User]) -> dict[str, Json]:
    """Serialize users into a dict by id, adding an id suffix to guests with lookalike names."""
    return {view["id"]: view for view in disambiguate_names([user_view(user) for user in users])}


def preferences_view(user: User) -> Json:
    return {
        "takes_challenges": user.takes_challenges,
        "appears_offline": user.appears_offline,
        "language": user.language or None,
    }


def has_blocked(blocker_id: str, user_id: str) -> bool:
    return Block.objects.filter(blocker=blocker_id, blocked=user_id).exists()


def refuse_if_blocked(user: User, *, host_id: str) -> None:
    if has_blocked(host_id, user.id):
        raise Forbidden(gettext("You cannot join this host's races."))


def blocked_or_blocking_ids(user_id: str) -> set[str]:
    """Return the ids of users whom this user has blocked, or who have blocked this user."""
    blocks = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {each for pair in blocks.values_list("blocker", "blocked") for each in pair} - {user_id}


def own_tokens(user: User) -> QuerySet[Token]:
    """Return the user's tokens, excluding those issued to OAuth apps."""
    return user.tokens.filter(authorization=None)


def token_view(token: Token) -> Json:
    created_at = clock.timestamp(token.created_at)
    return {"id": token.id, "name": token.name, "scopes": token.scopes, "created_at": created_at}


def inactive_users() -> QuerySet[User]:
    """Return banned and deleted users. They are few, so excluding them is faster than a join."""
    return User.objects.filter(is_active=False)


def bots() -> QuerySet[User]:
    return User.objects.filter(bot=True)


def may_be_rated(*players: User) -> bool:
    """Return whether these players may play a rated race: all human accounts, or all bot accounts.

    Guests never may, and the site's own bots only by a challenge.
    """
    are_alike = len({user.bot for user in players}) <= 1
    return are_alike and not any(user.guest or user.house_level for user in players)

from hashlib import sha256

from games import clock
from games.engine.views import Json
from games.errors import Unauthenticated
from games.infra.lookup import by_id
from games.models import Token, User


def get_user(user_id: str) -> User:
    return by_id(User.objects.all(), user_id)


def token_digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def get_token(secret: str) -> Token:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    try:
        return tokens.get(digest=token_digest(secret))
    except Token.DoesNotExist:
        raise Unauthenticated("That token is not valid. Sign in again for a new one.") from None


def user_view(user: User) -> Json:
    return {"id": user.id, "name": user.name, "guest": user.guest, "bot": user.bot}


def token_view(token: Token) -> Json:
    created_at = clock.timestamp(token.created_at)
    return {"id": token.id, "name": token.name, "scopes": token.scopes, "created_at": created_at}

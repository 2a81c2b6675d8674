from api.common.routing import routes

from . import me, privacy, views

api_urlpatterns = [
    *routes(
        "users",
        {
            "guests": views.Guests,
            "users": views.Users,
            "users/<str:user_id>": views.UserDetail,
            "bots": views.OnlineBots,
            "tokens": views.SignIn,
            "recover": views.Recover,
        },
    ),
    *routes(
        "account",
        {
            "me": me.Me,
            "me/tokens": me.Tokens,
            "me/tokens/<str:token_id>": me.TokenDetail,
            "me/preferences": privacy.Preferences,
            "me/blocks": privacy.Blocks,
            "me/blocks/<str:user_id>": privacy.BlockDetail,
            "me/password": me.Password,
            "me/recovery-codes": me.RecoveryCodes,
            "me/delete": me.Deletion,
        },
    ),
]

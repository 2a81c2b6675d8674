from api.common.routing import routes

from . import me, views

urlpatterns = [
    *routes(
        "users",
        {
            "guests": views.Guests,
            "users": views.Users,
            "users/<str:user_id>": views.UserDetail,
            "tokens": views.SignIn,
        },
    ),
    *routes(
        "account",
        {
            "me": me.Me,
            "me/tokens": me.Tokens,
            "me/tokens/<str:token_id>": me.TokenDetail,
            "me/password": me.Password,
            "me/delete": me.Deletion,
        },
    ),
]

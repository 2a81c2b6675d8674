from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "account", {"me/notices": views.Notices, "me/notices/read": views.ReadNotices}
)

from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "daily",
    {"daily": views.Daily, "daily/calendar": views.Calendar, "daily/review": views.OwnReview},
)

from api.common.routing import routes

from . import views

api_urlpatterns = routes("queue", {"queue": views.Queue})

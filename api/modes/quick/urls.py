from api.common.routing import routes

from . import views

urlpatterns = routes("queue", {"queue": views.Queue})

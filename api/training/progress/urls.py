from api.common.routing import routes

from . import views

api_urlpatterns = routes("account", {"me/progress": views.Progress})

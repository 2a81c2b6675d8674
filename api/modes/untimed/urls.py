from api.common.routing import routes

from . import views

api_urlpatterns = routes("races", {"untimed": views.Untimed})

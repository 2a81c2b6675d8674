from api.common.routing import routes

from . import views

api_urlpatterns = routes("solver", {"races/<str:race_id>/bots": views.Bots})

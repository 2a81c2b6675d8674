from api.common.routing import routes

from . import views

api_urlpatterns = routes("races", {"races/<str:race_id>/rematch": views.Rematch})

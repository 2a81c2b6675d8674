from api.common.routing import routes

from . import views

urlpatterns = routes("races", {"races/<str:race_id>/rematch": views.Rematch})

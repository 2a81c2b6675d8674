from api.common.routing import routes

from . import views

api_urlpatterns = routes("deals", {"deals": views.Deals, "deals/<str:deal_id>": views.DealDetail})

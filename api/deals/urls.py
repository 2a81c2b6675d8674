from api.common.routing import routes

from . import views

urlpatterns = routes("deals", {"deals": views.Deals, "deals/<str:deal_id>": views.DealDetail})

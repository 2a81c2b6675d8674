from api.common.routing import routes

from . import views

urlpatterns = routes("daily", {"daily": views.Daily})

from api.common.routing import routes

from . import views

api_urlpatterns = routes("moderation", {"reports": views.Reports})

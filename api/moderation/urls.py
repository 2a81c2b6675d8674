from api.common.routing import routes

from . import views

urlpatterns = routes("moderation", {"reports": views.Reports})

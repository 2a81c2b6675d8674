from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt

from .views import document

urlpatterns = [
    re_path(r"^api/v1/(?P<name>openapi|asyncapi)\.json/?$", csrf_exempt(document)),
    re_path(r"^api/(?P<name>docs)/?$", csrf_exempt(document)),
]

from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from .views import document

api_urlpatterns = [re_path(r"^(?P<name>openapi|asyncapi)\.json$", csrf_exempt(document))]
urlpatterns = [path("api/docs", csrf_exempt(document), {"name": "docs"})]

from django.urls import path

from .health import healthz
from .metrics import metrics

urlpatterns = [path("healthz", healthz), path("metrics", metrics)]

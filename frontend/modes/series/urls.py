from django.urls import path

from . import views

urlpatterns = [
    path("series", views.new_series, name="new-series"),
    path("series/yours", views.own_series, name="own-series"),
    path("series/<series_id>", views.series, name="series"),
    path("series/<series_id>/qr.svg", views.qr_code),
]
robots_disallow = ["series/"]

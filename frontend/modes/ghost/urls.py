from django.urls import path

from . import views

urlpatterns = [
    path("challenge/<race_id>/<user_id>", views.ghost, name="ghost"),
]
robots_disallow = ["challenge/"]

from django.urls import path

from . import views

urlpatterns = [
    path("clubs/<club_id>/seasons/new", views.new_season, name="new-season"),
    path("seasons/<season_id>", views.season, name="season"),
    path("seasons/<season_id>/projector", views.projector, name="season-projector"),
]

robots_disallow = ["seasons/"]

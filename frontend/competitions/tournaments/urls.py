from django.urls import path

from . import views

urlpatterns = [
    path("tournaments", views.tournaments, name="tournaments"),
    path("tournaments/knockout", views.new_tournament, {"kind": "knockout"}, name="new-knockout"),
    path("tournaments/arena", views.new_tournament, {"kind": "arena"}, name="new-arena"),
    path("tournaments/<tournament_id>", views.tournament, name="tournament"),
    path("tournaments/<tournament_id>/qr.svg", views.qr_code),
]

robots_disallow = ["tournaments/"]

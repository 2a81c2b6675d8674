from django.urls import path

from . import views

urlpatterns = [
    path("challenges/<challenge_id>", views.challenge, name="challenge"),
    path("players/<user_id>/challenge", views.new_challenge, name="new-challenge"),
]
robots_disallow = ["challenges/"]

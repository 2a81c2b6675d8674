from django.urls import path

from . import views

urlpatterns = [
    path("puzzles", views.next_puzzle, name="next-puzzle"),
    path("puzzles/<puzzle_id>", views.puzzle, name="puzzle"),
]

robots_disallow = ["puzzles"]

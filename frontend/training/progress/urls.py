from django.urls import path

from . import views

urlpatterns = [
    path("progress", views.progress, name="progress"),
    path("races/<race_id>/next-steps", views.after_race),
]

from django.urls import path

from . import views

urlpatterns = [
    path("contests", views.new_contest, name="new-contest"),
    path("contests/<contest_id>", views.contest, name="contest"),
    path("contests/<contest_id>/qr.svg", views.qr_code),
    path("contests/<contest_id>/replay", views.replay, name="contest-replay"),
]
robots_disallow = ["contests/"]

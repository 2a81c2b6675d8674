from django.urls import path

from . import codes, views

urlpatterns = [
    path("clubs", views.clubs, name="clubs"),
    path("clubs/<club_id>", views.club, name="club"),
    path("clubs/<club_id>/qr.svg", views.qr_code, name="club-qr"),
    path("clubs/<club_id>/code", codes.code_sheet, name="code-sheet"),
    path("code", codes.sign_in, name="code"),
]

robots_disallow = ["clubs/"]

from django.urls import path, re_path

from .views import accounts, learn, pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("learn", learn.learn, name="learn"),
    path("learn/first-deal", learn.guide, name="guide"),
    path("learn/boards/<name>", learn.lesson_board),
    path("races/<race_id>/qr.svg", pages.qr_code, name="qr-code"),
    path("races/<race_id>", pages.race, name="race"),
    path("races/<race_id>/replay", pages.replay, name="replay"),
    path("verify", pages.verify, name="verify"),
    path("settings", accounts.settings, name="settings"),
    path("guest", accounts.become_guest, name="guest"),
    path("register", accounts.register, name="register"),
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    re_path(
        r"^(?P<page>(learn|verify|settings|register|sign-in|races/[\w/]+?))/$", pages.without_slash
    ),
]

from django.urls import path

from .views import (
    accounts,
    elsewhere,
    language,
    learn,
    moderation,
    oauth,
    operator,
    pages,
    races,
    tables,
)

urlpatterns = [
    path("", pages.home, name="home"),
    path("learn", learn.learn, name="learn"),
    path("learn/first-deal", learn.guide, name="guide"),
    path("learn/boards/<name>", learn.lesson_board),
    path("races/<race_id>/qr.svg", races.qr_code),
    path("races/<race_id>", races.race, name="race"),
    path("races/<race_id>/replay", races.replay, name="replay"),
    path("races/<race_id>/replay/embed", elsewhere.embedded_replay),
    path("overlay/<user_id>", elsewhere.overlay, name="overlay"),
    path("leaderboard", tables.leaderboard, name="leaderboard"),
    path("players", tables.players, name="players"),
    path("players/<user_id>", tables.profile, name="profile"),
    path("players/<user_id>/report", moderation.report, name="report"),
    path("banned", moderation.ban_status),
    *(path(name, operator.page, {"name": name}) for name in operator.PAGES),
    path("robots.txt", operator.robots),
    path("language", language.set_language, name="set-language"),
    path("verify", pages.verify, name="verify"),
    path("settings", accounts.settings, name="settings"),
    path("oauth/authorize", oauth.authorize, name="oauth-authorize"),
    path("guest", accounts.become_guest, name="guest"),
    path("register", accounts.register, name="register"),
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("recover", accounts.recover, name="recover"),
    path("sign-out", accounts.sign_out, name="sign-out"),
]
# Crawlers are kept out of races, which are shared by link, and out of endless or costly pages.
robots_disallow = ["admin/", "api/v1/", "oauth/", "overlay/", "players/", "races/", "shells/"]

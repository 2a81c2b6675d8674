from django.urls import path

from .views import accounts, challenges, contests, learn, pages, races, series, tables

urlpatterns = [
    path("", pages.home, name="home"),
    path("learn", learn.learn, name="learn"),
    path("learn/first-deal", learn.guide, name="guide"),
    path("learn/boards/<name>", learn.lesson_board),
    path("races/<race_id>/qr.svg", races.qr_code),
    path("races/<race_id>", races.race, name="race"),
    path("races/<race_id>/replay", races.replay, name="replay"),
    path("quick", races.quick_match, name="quick"),
    path("challenge/<race_id>/<user_id>", races.ghost, name="ghost"),
    path("challenges/<challenge_id>", challenges.challenge, name="challenge"),
    path("contests", contests.new_contest, name="new-contest"),
    path("contests/<contest_id>", contests.contest, name="contest"),
    path("contests/<contest_id>/qr.svg", contests.qr_code),
    path("contests/<contest_id>/replay", contests.replay, name="contest-replay"),
    path("series", series.new_series, name="new-series"),
    path("series/<series_id>", series.series, name="series"),
    path("series/<series_id>/qr.svg", series.qr_code),
    path("daily", tables.daily_deal, name="daily"),
    path("leaderboard", tables.leaderboard, name="leaderboard"),
    path("players", challenges.players, name="players"),
    path("players/<user_id>", tables.profile, name="profile"),
    path("players/<user_id>/challenge", challenges.new_challenge, name="new-challenge"),
    path("verify", pages.verify, name="verify"),
    path("settings", accounts.settings, name="settings"),
    path("guest", accounts.become_guest, name="guest"),
    path("register", accounts.register, name="register"),
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
]

"""Profiles, and the tables that list players."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals.pool import order_deal
from games.modes.practice.services import create_practice_race
from games.profiles import selectors as profiles
from games.races import lobby
from games.ratings import selectors as ratings
from tests.support.lines import SEED, WIN
from tests.support.services import (
    account,
    begin,
    play_daily,
    quick_match,
    stock_pool,
    submit,
    submit_as_a_person,
)

pytestmark = pytest.mark.usefixtures("services")


def by_link(users, clock, deal=None, **options):
    race = lobby.create_race(users[0], deal or order_deal()[0], seats=len(users), **options)
    for user in users:
        lobby.join(race.id, user)
    begin(race.id, users, clock)
    return race.id


def test_a_race_by_link_shows_only_to_those_who_were_in_it(frozen):
    ann, bob, cat = account(), account(), account()
    quick_match(ann, cat, frozen)
    quick_match(cat, ann, frozen)
    stock_pool(seed=SEED)
    private = by_link([ann, bob], frozen, order_deal(winnable=True)[0], grace_s=0)
    submit_as_a_person(private, ann, WIN, frozen, 80)
    submit(by_link([ann], frozen, order_deal(seed=SEED)[0], public=True), ann, WIN)

    rehearsal = {"race": private, "user": ann.id, "seq": len(WIN) - 1}
    begin(race_id := create_practice_race(ann, rehearsal).id, [ann], frozen)
    submit(race_id, ann, WIN[-1:], first=len(WIN))

    def seen_by(viewer):
        profile = profiles.profile_view(ann, viewer)
        record = [
            (row["user"]["id"], row["wins"], row["losses"], row["ties"])
            for row in profiles.opponents(ann, viewer).rows
        ]
        return profile["races"], [time["best_ms"] for time in profile["best_times"]], record

    assert seen_by(None) == seen_by(cat) == (3, [], [(cat.id, 1, 1, 0)])
    assert seen_by(ann) == seen_by(bob) == (4, [80_000], [(cat.id, 1, 1, 0), (bob.id, 1, 0, 0)])
    latest, first = ratings.history(ann).rows
    assert (first["before"], first["after"]) == (1500, latest["before"])


def test_lists_are_paged_and_make_a_fixed_number_of_queries(frozen, client):
    ann = account()
    client.force_login(ann)
    lists = ["leaderboard", "daily", f"users/{ann.id}/ratings", f"users/{ann.id}/opponents"]
    paths = [f"/api/v1/{path}" for path in (*lists, "ghosts", f"users/{ann.id}/profile")]
    paths += ["/leaderboard", "/daily", f"/players/{ann.id}"]

    def queries_after(rivals):
        for rival in [account() for _ in range(rivals)]:
            quick_match(ann, rival, frozen)
            play_daily(rival, frozen)
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(path).status_code for path in paths} == {200}
        return len(captured)

    stock_pool()
    client.get("/")  # the day's first page extends the session
    queries_after(1)  # and the first look at one's own profile starts one's progress
    assert queries_after(1) == queries_after(20)
    for path, total in zip(paths, (23, 22, 22, 22), strict=False):
        first = client.get(path).json()
        second = client.get(first["next"]).json()
        assert (len(first["results"]), len(second["results"]) + 20) == (20, total)
        assert second["next"] is None
        assert client.get(f"{path}?cursor=1.2.3.{ann.id}").json()["code"] == "invalid"
    for path in paths[-3:]:
        following = client.get(path).text.split('href="?')[-1].split('"')[0].split("#")[0]
        assert client.get(f"{path}?{following}").text != client.get(path).text

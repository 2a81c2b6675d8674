from datetime import timedelta

import pytest
from django.test import Client

from games import clock
from games.accounts import erasure
from games.accounts import services as accounts
from games.accounts.wordlist import FILE
from games.deals.services import make_deal
from games.errors import Invalid
from games.models import App
from games.moderation import reports, titles
from games.moderation.wordsweep import apply_word_list
from games.modes.challenge import services as challenges
from games.modes.contest import services as contests
from games.modes.contest.models import Contest
from games.modes.contest.replays import get_or_create_replay as contest_replay
from games.modes.series import services as series
from games.modes.series.models import Series
from games.oauth.services import create_app
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    quick_match,
    told,
    verified_replay,
)

pytestmark = pytest.mark.usefixtures("services")

MAKERS = {
    "series": lambda host, name: series.create_series(host, 1, {}, {"seats": 2}, name=name),
    "contest": lambda host, name: contests.create_contest(
        host, {}, {"seats": 1}, closes_at=clock.now() + timedelta(days=1), name=name
    ),
    "app": lambda host, name: create_app(host, name, ["https://example.org/back"]),
}


@pytest.mark.parametrize("how", ["moderator", "word list", "word list, after a rename"])
def test_a_removed_name_is_gone_from_all_that_is_served(how, frozen, decide):
    rude, ann = account("Zorky"), account("Ann")
    race_id = quick_match(rude, ann, frozen)
    contest = MAKERS["contest"](ann, "Cup")
    begin(entry := contests.enter(contest.id, rude)[0].id, [rude], frozen)
    finish_in_order(entry, [rude], frozen)
    challenges.decline(challenges.create_challenge(ann, rude, {}, {}).id, rude)
    race = f"/races/{race_id}"
    paths = [race, f"{race}/replay", f"{race}/replay/embed", f"/contests/{contest.id}"]

    def served():
        replays = [verified_replay(race_id), contest_replay(contest.id), told(ann)]
        return [*map(str, replays), *(Client().get(path).text for path in paths)]

    assert all("Zorky" in text for text in served()[:3])
    if how == "moderator":
        decide(rude, "rename", reason="Rude.")
    else:
        if "rename" in how:
            accounts.rename(rude, "Polite")
        apply_word_list("zorky")
    assert not any("Zorky" in text for text in served())


def test_nobody_can_take_a_removed_name_even_once_its_owner_has_gone(decide):
    decide(rude := accounts.create_guest("Zorky"), "rename", reason="Rude.")
    erasure.delete_account(rude)
    for name in ("Zorky", "ZORKY", "Z\u043erky"):
        for take in (account, accounts.create_guest):
            with pytest.raises(Invalid, match="has removed that name"):
                take(name)


def test_a_reported_name_is_removed_though_its_owner_has_changed_it(decide):
    rude, twin = (accounts.create_guest("Zorky") for _ in range(2))
    report = reports.report(account(), rude, "name")
    decide(accounts.rename(rude, "Margaret"), f"rename:{report.id}", reason="Rude.")
    twin.refresh_from_db()
    assert (rude.name, twin.name) == ("Margaret", f"Player #{twin.id[:5]}")
    with pytest.raises(Invalid, match="has removed that name"):
        accounts.rename(rude, "Zorky")


@pytest.mark.parametrize("make", [*MAKERS.values(), lambda _, name: make_deal(seed=name)])
def test_every_text_that_others_see_passes_the_word_list(make, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / FILE).write_text("zork")
    make(host := account(), "Zorba's cup")
    with pytest.raises(Invalid, match="does not allow"):
        make(host, "The Z0RK cup")


@pytest.mark.parametrize("how", ["moderator", "word list"])
def test_titles_are_removed_and_their_owner_is_told(how, decide):
    host = account()
    for make in MAKERS.values():
        make(host, "Zork cup")
    if how == "moderator":
        [key] = titles.given_by(host)
        decide(host, f"retitle:{key}", reason="Rude.")
        with pytest.raises(Invalid, match="has removed that name"):
            series.change_series(Series.objects.get().id, host, name="ZORK cup")
    else:
        apply_word_list("zork")
    assert [model.objects.get().name for model in (Series, Contest, App)] == [
        "",
        "",
        "An unnamed app",
    ]
    assert ["“Zork cup” was removed" in message for message in told(host)] == [True] * 3


def test_the_word_list_refuses_no_seed_that_the_site_could_have_drawn(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / FILE).write_text("*ass*")
    for seed in ("a55".ljust(64, "0"), "pysol:455"):
        assert make_deal(seed=seed)[0].seed == seed

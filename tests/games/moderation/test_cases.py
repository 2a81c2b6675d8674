import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django_tasks_db.models import DBTaskResult

from games.accounts import erasure, signin
from games.accounts import services as accounts
from games.accounts.directory import find_accounts
from games.analysis.queue import queue_analysis
from games.errors import Forbidden, Invalid
from games.infra import offload
from games.models import Notice, Race, Report, Sanction, Screening, User
from games.moderation import actions, bans, reports, screening, suspicion, tasks
from games.solver import jobs
from tests.support.services import account, quick_match, run_queued_tasks, told, waiting_race

pytestmark = pytest.mark.usefixtures("services")

PASSWORD = "a long enough phrase"
QUEUE = "/admin/games/report/"


def browser_of(user):
    (browser := Client()).force_login(user)
    return browser


def test_a_report_is_queued_with_its_replay_and_chart_and_a_warning_is_told(
    client, decide, won_match
):
    ann, bob = account("Ann"), account("<b>Bob</b>")
    race_id = won_match(bob, ann, 0.5)
    reports.report(ann, bob, "cheating", race_id, "<script>too good</script>")
    case = f"/admin/games/user/{bob.id}/case/?race={race_id}"
    assert case in client.get(QUEUE).text
    page = client.get(case).text
    assert f"/races/{race_id}/replay/embed" in page
    assert 'class="reaction"' in page
    assert "<script>too" not in page + client.get(QUEUE).text
    assert "Give a reason" in client.post(case, {"action": "warn"}).text

    decide(bob, "warn", reason="<i>Be kind.</i>")
    assert case not in client.get(QUEUE).text
    assert case in client.get(f"{QUEUE}?state=closed").text
    assert "Morag" in client.get("/admin/games/sanction/").text
    browser = browser_of(bob)
    assert told(bob) == ["A moderator has warned you. Reason: <i>Be kind.</i>"]
    [notice] = browser.get("/api/v1/me/notices").json()["results"]
    assert "Morag" not in str(notice)
    read = browser.post("/api/v1/me/notices/read", {"ids": [notice["id"]]}, "application/json")
    assert (read.status_code, told(bob)) == (204, [])


def test_a_decision_that_is_sent_twice_is_made_once(client, moderator):
    case = f"/admin/games/user/{(bob := account()).id}/case/"
    for page in (client.get(case), client.get(case)):
        for _ in range(2):
            decision = {"action": "warn", "reason": "Rude.", "page_key": page.context["page_key"]}
            assert client.post(case, decision).status_code == 302
    assert len(told(bob)) == 2


def test_a_dismissal_is_logged_and_not_told(decide):
    reports.report(account(), bob := account(), "other")
    decide(bob, "dismiss")
    assert (bob.sanctions.get().kind, Report.objects.filter(closed_at=None).count()) == (
        "dismissal",
        0,
    )
    assert browser_of(bob).get("/api/v1/me/notices").json()["results"] == []


def test_only_moderators_moderate_and_not_themselves(client, moderator):
    bob = account()
    User.objects.filter(pk=bob.pk).update(is_staff=True)
    for path in (QUEUE, f"/admin/games/user/{moderator.id}/case/"):
        assert browser_of(bob).get(path).status_code == 403
        assert browser_of(account()).get(path).status_code == 302
    assert client.get("/admin/games/deal/").status_code == 403
    reports.report(bob, moderator, "other", note="About Morag")
    own = f"/admin/games/user/{moderator.id}/case/"
    assert (client.get(own).status_code, client.post(own).status_code) == (403, 403)
    actions.warn(moderator, bob, "About Morag")
    sanctions = "/admin/games/sanction/"
    for path in (QUEUE, sanctions, f"{sanctions}{Sanction.objects.get().id}/change/"):
        assert "About Morag" not in client.get(path, follow=True).text
    assert "not a moderator" in call_command("moderator", "Morag", "--remove")
    assert client.get(QUEUE).status_code == 302
    with pytest.raises(CommandError, match="Register it"):
        call_command("moderator", "Nobody")


def test_a_taken_name_still_signs_in_and_can_be_replaced_at_once(decide):
    bob = accounts.rename(account(), "Rude")
    decide(bob, "rename", reason="It is rude.")
    assert signin.check_password("Rude", PASSWORD).name == f"Player #{bob.id[:5]}"
    assert "It is rude" in told(bob)[0]
    assert find_accounts("rud").rows == []
    with pytest.raises(Invalid, match="has removed that name"):
        accounts.rename(bob, "RUDE")
    assert accounts.rename(bob, "Polite").name == "Polite"
    with pytest.raises(Invalid, match="has removed that name"):
        account("rude")


def test_a_hidden_lobby_leaves_the_list_and_keeps_its_link(decide, client):
    race_id, host = waiting_race(1, seats=2, public=True)
    decide(host, "hide_lobby", race_id, reason="Spam.")
    assert race_id not in Client().get("/").text
    assert Race.objects.get().status == "waiting"
    assert "Spam" in host.sanctions.get().message


def test_a_ban_says_why_and_ends_by_itself(decide, frozen):
    decide(account("Bob"), "ban", reason="Abuse.", days=2)
    frozen.advance(2 * 86400 - 1)
    bans.lift_expired_bans()
    with pytest.raises(Forbidden, match=r"banned, until \d+ \w+ \d{4}, .* UTC\. Reason: Abuse"):
        signin.check_password("Bob", PASSWORD)
    frozen.advance(1)
    bans.lift_expired_bans()
    assert told(signin.check_password("Bob", PASSWORD)) == ["The ban has ended. It was for: Abuse."]


def test_deleting_an_account_takes_its_name_out_of_reports_and_notices(decide):
    reports.report(ann := account(), bob := account("Bob"), "name", note="Bob is rude")
    decide(bob, "rename", reason="Rude.")
    reports.report(bob, ann, "other", note="I am Bob")
    erasure.delete_account(bob, PASSWORD)
    assert "Bob" not in str(
        [*Report.objects.values(), *Sanction.objects.values(), *Notice.objects.values()]
    )
    assert Sanction.objects.get().kind == "rename"


def test_a_game_can_be_screened_by_the_task_queue(won_match, monkeypatch):
    monkeypatch.setattr(offload, "ask_solver", lambda job, *args: (40, 30))
    won_match(account(), account(), 0.9)
    for _ in range(2):
        tasks.queue_screenings()
    assert (DBTaskResult.objects.count(), Screening.objects.get().choices) == (1, None)
    run_queued_tasks()
    assert (DBTaskResult.objects.count(), Screening.objects.get().choices) == (1, 40)


def test_screening_waits_for_an_analysis_only_while_someone_asks(won_match, frozen, monkeypatch):
    monkeypatch.setattr(offload, "ask_solver", lambda job, *args: (40, 30))
    race_id = won_match(account(), account(), 0.9)
    queue_analysis(Race.objects.get(pk=race_id), is_awaited=True)
    assert not screening.screen_next()
    frozen.advance(11)
    assert screening.screen_next()
    assert Screening.objects.get().choices == 40


def test_an_even_pace_is_flagged_once_and_nobody_is_banned(won_match, frozen, monkeypatch):
    monkeypatch.setattr(offload, "ask_solver", lambda job, *args: getattr(jobs, job)(*args))
    monkeypatch.setattr(suspicion, "_MIN_GAMES", 1)
    won_match(steady := account(), bob := account(), 0.9)
    quick_match(steady, bob, frozen)  # too short to tell anything
    assert [screening.screen_next(), screening.screen_next()] == [True, False]
    assert (Screening.objects.get().unevenness, Screening.objects.get().choices >= 0) == (1, True)
    flag = Report.objects.get()
    assert (flag.user, flag.reason, flag.reporter, flag.user.is_active) == (
        steady,
        "even",
        None,
        True,
    )
    assert "1.00 times" in flag.note


def test_flags_need_several_games_and_enough_choices():
    def games(count, unevenness, choices, agreed):
        return [Screening(unevenness=unevenness, choices=choices, agreed=agreed)] * count

    assert suspicion.even_pace(games(5, 1.1, 0, 0))
    assert not suspicion.even_pace(games(4, 1.1, 0, 0) + games(9, None, 0, 0))
    assert not suspicion.even_pace(games(20, 1.8, 0, 0))
    assert suspicion.agreement(games(10, 2, 2, 2))
    assert not suspicion.agreement(games(10, 2, 1, 1))
    assert not suspicion.agreement(games(20, 2, 3, 2))

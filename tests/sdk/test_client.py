import secrets
import threading
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from duchess_client import ApiError, Client, Unreachable
from tests.support.contracts import published
from tests.support.lines import WIN
from tests.support.needs import eventually
from tests.support.ports import free_port
from tests.support.schemas import route_of


def solo(client):
    race = client.create_race(seed="winter", seats=1, countdown_s=0)
    return client.ready(race["id"])["id"]


def compete(url, ann, bob):
    me = ann.me()["id"]
    assert ann.quick_match(wait=0) is None
    ann.join_queue()
    race_id = bob.quick_match()["id"]
    assert ann.join_queue() == race_id
    for player in (ann, bob):
        player.ready(race_id)
    for player, moves in ((ann, ["r1-f", "stop"]), (bob, ["stop"])):
        with player.connect(race_id) as live:
            live.wait_for_start()
            live.play(*moves)
    assert ann.profile(me)["ranking"] in ann.leaderboard()
    assert [step["race"] for step in ann.ratings(me)] == [race_id]
    assert next(ann.opponents(me))["wins"] == 1
    assert ann.replay(race_id) in ann.replays(datetime.now(UTC) - timedelta(minutes=2))
    assert ann.rematch(race_id)["wins"][me] == 1
    against = bob.create_race(ghost={"race": race_id, "user": me})["id"]
    assert bob.ghost(against)["best"] == 1
    assert race_id not in [ghost["race"] for ghost in bob.ghosts()]

    daily = ann.ready(ann.enter_daily()["id"])
    ann.move(daily["id"], 1, "stop")
    assert ann.daily(daily["daily"])["mine"]["race"] == daily["id"]
    assert daily["id"] in [row["race"] for row in ann.daily_table(daily["daily"])]

    series_id = ann.create_series(2, "Pair", seats=1, countdown_s=0)["id"]
    [late] = bob.join_series(series_id)["asking"]
    [first] = ann.admit(series_id, late["id"])["races"]
    ann.start(first, ready_only=True)
    assert ann.void_round(series_id, first)["schedule"][0]["void"]
    assert ann.finish(first)["status"] == "finished"
    assert len(bob.leave_series(series_id)["standings"]) == 1
    assert (
        ann.change_series(series_id, name="Duo")["name"] == next(ann.own_series())["name"] == "Duo"
    )
    assert ann.stop_series(series_id) == Client(url).series(series_id)
    assert ann.standings_csv(series_id).decode("utf-8-sig").startswith('"Name"')


def reach(ann, bob):
    her, him, tomorrow = ann.me(), bob.me(), datetime.now(UTC) + timedelta(days=1)
    assert next(bob.find_users(her["name"]))["id"] == her["id"]
    assert her["id"] not in [bot["id"] for bot in bob.online_bots()]
    with bob.events() as events:
        made = ann.create_challenge(him["id"], time_limit_s=60)
        assert next(each for each in events if each["type"] in ("challenge", "inbox"))
    assert list(bob.challenges(only_open=True)) == [made] == [bob.challenge(made["id"])]
    assert bob.accept_challenge(made["id"])["race"]
    assert bob.decline_challenge(ann.create_challenge(him["id"])["id"])["status"] == "declined"
    assert ann.withdraw_challenge(ann.create_challenge(him["id"])["id"])["status"] == "withdrawn"
    assert bob.set_preferences(appears_offline=True) == bob.preferences()
    assert [bob.set_preferences(language=each)["language"] for each in ("de", "")] == ["de", None]
    bob.block(her["id"])
    assert list(bob.blocks()) == [her]
    bob.unblock(her["id"])

    contest_id = ann.create_contest(tomorrow, "By Sunday", seats=1, countdown_s=0)["id"]
    bob.move(bob.ready(bob.enter_contest(contest_id)["id"])["id"], 1, "stop")
    assert ann.contest(contest_id)["entries"][0]["race"] == ann.contest_runs(contest_id)[0]["race"]
    assert ann.verify(ann.contest_replay(contest_id))["verified"]
    assert b"VEVENT" in ann.race_calendar(ann.create_race(scheduled_at=tomorrow.isoformat())["id"])
    assert b"VEVENT" in ann.series_calendar(ann.create_series(2, scheduled_at=tomorrow)["id"])


def play_alone(ann):
    puzzle = ann.next_puzzle(habit="spaces")
    assert ann.puzzle(puzzle["id"])["stock"] == puzzle["stock"]
    assert ann.attempt_puzzle(puzzle["id"], [])["status"] == "open"
    assert ann.play_untimed(variant="demon")["kind"] == "untimed"
    assert ann.progress()["ladder"]["next"] == 1
    race_id = ann.enter_daily()["id"]
    ann.ready(race_id)
    ann.move(race_id, 1, "stop")
    assert ann.daily_review()["moves"] == ["stop"]
    assert list(ann.daily_calendar())[-1]["mine"]["race"] == race_id


def run_a_club(url):
    olga, ann, edith = Client.guest(url), Client.guest(url), Client(url)
    club = olga.create_club("Tuesdays", "Europe/London")
    club_id, made = club["id"], olga.make_member(club["id"], "Edith")
    ann.join_club(club_id, olga.renew_invite(club_id)["invite"])
    edith.sign_in_with_code(olga.renew_member_code(club_id, made["user"]["id"])["code"])
    olga.change_club(club_id, announcement="Cake")
    assert edith.club(club_id) == next(edith.clubs())
    olga.set_role(club_id, ann.me()["id"], "organiser")
    ids = [each["user"]["id"] for each in ann.members(club_id)]

    first_at = datetime.now(UTC) + timedelta(days=2)
    season_id = olga.create_season(club_id, first_at, nights=2, rounds=1, final_size=2)["id"]
    assert olga.change_season(season_id, best_of=1)["id"] == next(ann.seasons(club_id))["id"]
    olga.change_night(season_id, 1, at=first_at + timedelta(days=1))
    ann.host_series(olga.open_night(season_id, 1)["nights"][0]["series"])
    assert b"Night 2" in ann.season_csv(season_id)
    assert b"VEVENT" in ann.season_calendar(season_id)
    assert b"duchess-bundle/1" in ann.season_bundle(season_id)
    assert olga.stop_season(season_id)["status"] == ann.season(season_id)["status"] == "finished"

    cup = olga.create_tournament("knockout", club=club_id, best_of=3)["id"]
    ann.join_tournament(cup)
    olga.change_tournament(cup, entrants=ids)
    edith.leave_tournament(cup)
    [match] = olga.start_tournament(cup)["matches"]
    assert [ann.own_entry(cup)["race"]] == match["races"]
    assert olga.stop_tournament(cup)["status"] == ann.tournament(cup)["status"] == "cancelled"
    assert next(ann.tournaments(club_id))["id"].encode() in ann.tournament_bundle(cup)
    olga.hand_over_club(club_id, ann.me()["id"])
    olga.leave_club(club_id)


def test_every_route_is_covered(server, monkeypatch):
    called, send = set(), httpx.Client.send

    def spy(self, request, **options):
        called.add(route_of(request.method, request.url.path)["operationId"])
        return send(self, request, **options)

    monkeypatch.setattr(httpx.Client, "send", spy)
    name, password = secrets.token_hex(4), "a long enough phrase"
    ann, bob = Client.guest(server.url), Client.guest(server.url)
    assert ann.rename("Ann")["name"] == "Ann"
    me = ann.upgrade(name, password).me()
    assert Client.sign_in(server.url, name, password).user(me["id"]) == me

    token = ann.create_token("bot")
    assert next(ann.tokens())["id"] == token["id"]
    ann.revoke_token(token["id"])
    app = ann.create_app("Club table", ["https://club.example/back"])
    assert (list(ann.apps()), list(ann.allowed_apps())) == ([app], [])
    ann.revoke_app(app["client_id"])
    ann.delete_app(app["client_id"])

    deal = ann.deal(ann.create_deal(seed="line\u2028break")["id"])
    race_id = ann.create_race(deal=deal["id"], countdown_s=0, open_boards=True)["id"]
    bob.join(race_id)
    bob.ready(race_id)
    bob.leave(race_id)
    ann.start(race_id)
    assert bob.open_board(race_id, me["id"]) == ann.game(race_id)["board"]
    ann.move(race_id, ann.game(race_id)["seq"] + 1, "stop")
    assert ann.race(race_id)["status"] == next(ann.races(player=me["id"]))["status"] == "finished"
    [exported] = ann.finished_races(me["id"], replays=True)
    assert exported["replay"] == ann.replay(race_id) == ann.export()["races"][0]["replay"]
    assert ann.verify(exported["replay"])["verified"]
    assert (len(ann.boards(race_id, 0)), ann.keys()[0]["crv"]) == (2, "Ed25519")
    assert ann.boards_of_file(exported["replay"], 0) == ann.boards(race_id, 0)
    assert ann.history(race_id)["moves"] == ["stop"]
    assert len(ann.analysis(race_id)["line"]) + 1 == len(ann.line_boards(race_id))
    assert ann.hint(solo(ann))["winnable"]
    assert ann.seat_bot(ann.create_race()["id"], 1)["players"][1]["user"]["bot"]
    compete(server.url, ann, bob.upgrade(secrets.token_hex(4), password))
    reach(ann, bob)
    play_alone(Client.guest(server.url))
    run_a_club(server.url)
    assert ann.report(bob.me()["id"], "other", note="A note")["note"] == "A note"
    ann.mark_notices_read(*(notice["id"] for notice in ann.notices()))
    assert all(notice["read"] for notice in ann.notices())
    ann.recover(name, ann.create_recovery_codes(password)[0], password)
    ann.change_password(password, password + "!")
    ann.delete_account(password + "!")

    paths = published("schemas/openapi.json")["paths"]
    assert called == {each["operationId"] for path in paths.values() for each in path.values()}


def test_a_refusal_drops_the_moves_after_it_and_play_goes_on(server):
    client = Client.guest(server.url)
    with client.connect(solo(client)) as live:
        with pytest.raises(ApiError, match="illegal_move"):
            live.play("r1-f", "redeal", "draw", "draw")
        assert live.play("draw")["seq"] == 2
        client.move(live.race["id"], 3, "draw")
        with pytest.raises(ApiError, match="seq_conflict"):
            live.play("undo")
        assert live.play("undo")["seq"] == 4


def test_it_reconnects_and_resends_when_answers_are_lost(server, line):
    client = Client.guest(line.url)
    race_id = solo(client)

    def break_the_line():
        eventually(lambda: Client(server.url).race(race_id)["players"][0]["seq"] > 0)
        line.cut()
        line.mend()

    with client.connect(race_id) as live:
        live.wait_for_start()
        line.holding = True
        threading.Thread(target=break_the_line).start()
        assert live.play(*WIN)["status"] == "won"
        assert live.wait_for_finish()["players"][0]["place"] == 1


def test_a_creation_whose_answer_is_lost_is_made_once(server, line):
    client = Client.guest(line.url)
    direct, me = Client(server.url, client.token), client.me()["id"]

    def break_the_line():
        eventually(lambda: list(direct.races(player=me)))
        line.cut()
        line.mend()

    line.holding = True
    threading.Thread(target=break_the_line).start()
    made = client.create_race()
    assert [race["id"] for race in direct.races(player=me)] == [made["id"]]


def test_what_cannot_pass_is_raised(server):
    with pytest.raises(Unreachable):
        Client.guest(f"http://127.0.0.1:{free_port()}", patience=0.5)
    with pytest.raises(ApiError, match="not_found"):
        Client(server.url).connect("nothing")
    with (
        Client.guest(server.url).connect(solo(Client.guest(server.url))) as live,
        pytest.raises(ApiError, match="not_a_player"),
    ):
        live.wait_for_start()

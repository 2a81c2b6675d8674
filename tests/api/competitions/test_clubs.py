import secrets

import pytest

from tests.support import web
from tests.support.clients import Client
from tests.support.competitions import ZONE, Club, beat, table


@pytest.fixture
def club(server):
    return Club(server.url, "Ann", "Bob")


def roles(club):
    members = club.members[0].get(f"{club.path}/members")["results"]
    return {each["user"]["name"]: each["role"] for each in members}


def set_role(by, club, member, role):
    return by.send("PATCH", f"{club.path}/members/{member.id}", {"role": role}).status_code


def test_joining_takes_a_name_and_the_invitation(club, server):
    ann, cat = club.members[0], Client.guest(server.url, "Cat")
    assert (club.view["role"], club.view["time_zone"]) == ("organiser", ZONE)
    seen = ann.get(club.path)
    assert (seen["role"], seen["invite"], seen["invite_url"]) == ("member", None, None)
    assert [each["id"] for each in ann.get("/clubs")["results"]] == [club.id]
    for invite in (None, "", "wrong", "\ud800"):
        assert cat.send("POST", f"{club.path}/join", {"invite": invite}).status_code in (400, 404)
    for _ in range(2):
        cat.post(
            f"{club.path}/join",
            {"invite": f" {club.view['invite_url'].upper()}).".replace("INVITE", "invite")},
        )
    assert roles(club) == {"Olga": "organiser", "Ann": "member", "Bob": "member", "Cat": "member"}


@pytest.mark.parametrize("zone", [" europe/madrid ", "America/New York", "UTC"])
def test_a_zone_is_read_as_people_type_it(ann, zone):
    made = ann.post("/clubs", {"name": "Club", "time_zone": zone})
    assert made["time_zone"] in ("Europe/Madrid", "America/New_York", "UTC")


@pytest.mark.parametrize("zone", ["Madrid", "", "../etc/passwd", "localtime", "+01:00"])
def test_a_bad_zone_is_named(ann, zone):
    answer = ann.send("POST", "/clubs", {"name": "Club", "time_zone": zone}).json()
    assert "not a time zone" in answer["errors"]["time_zone"][0]


def test_a_private_club_and_all_that_it_plays_are_missing_for_outsiders(club, server):
    ann, bob = club.members
    season = club.plan(final_size=2)
    round_id = club.play_night(season, 1, [ann, bob])
    series_id = ann.get(f"/races/{round_id}")["series"]
    body = {"format": "knockout", "club": club.id, "entrants": [ann.id, bob.id], "countdown_s": 0}
    cup = club.organiser.post("/tournaments", body | {"public": True})["id"]
    club.organiser.post(f"/tournaments/{cup}/start")
    ids = {"club_id": club.id, "season_id": season["id"], "series_id": series_id}
    ids |= {"tournament_id": cup, "user_id": ann.id, "number": 1, "player": 0}
    watcher, stranger = club.add(Client.guest(server.url, "Dan")), Client.guest(server.url, "Eve")
    paths = stranger.get("/openapi.json")["paths"]
    secret = ("{club_id}", "{season_id}", "{series_id}", "{tournament_id}", "{race_id}")
    routes = [
        (m, path) for path in paths if any(each in path for each in secret) for m in paths[path]
    ]
    examples = stranger.get("/openapi.json")["components"]["schemas"]

    for race_id in (round_id, beat(ann, bob, cup)):
        for method, path in routes:
            content = paths[path][method].get("requestBody", {}).get("content", {})
            shape = content.get("application/json", {}).get("schema", {}).get("$ref", "")
            [body] = examples.get(shape.rpartition("/")[2], {}).get("examples", [None])
            address = path.format(**ids, race_id=race_id).removeprefix("/api/v1")
            assert stranger.send(method.upper(), address, body).status_code == 404, (method, path)
            if method == "get":
                assert Client(server.url).send("GET", address).status_code in (401, 404), path
        assert watcher.get(f"/races/{race_id}/replay")["race"] == race_id
        with stranger.socket(race_id) as socket:
            assert socket.until("error")["code"] == "not_found"
        pages = [f"/races/{race_id}", f"/races/{race_id}/replay", f"/races/{race_id}/replay/embed"]
        pages += [
            club.path,
            f"{club.path}/qr.svg",
            f"{club.path}/seasons/new",
            f"/series/{series_id}",
        ]
        pages += [
            f"/seasons/{season['id']}",
            f"/seasons/{season['id']}/projector",
            f"/tournaments/{cup}",
        ]
        assert {web.get(server.url + page).status_code for page in pages} == {404}
        for listing in ("/races", "/replays", "/ghosts", f"/users/{ann.id}/races", "/tournaments"):
            assert not {race_id, cup} & {*stranger.send("GET", listing).text.split('"')}
    assert stranger.refusal("GET", f"/tournaments?club={club.id}") == (404, "not_found")
    with stranger.events() as events:
        for topic in (
            f"club:{club.id}",
            f"season:{season['id']}",
            f"series:{series_id}",
            f"tournament:{cup}",
        ):
            events.send(type="watch", topic=topic)
            assert events.until("error", topic=topic)["code"] == "not_found"


def test_a_removed_member_hears_no_more_and_cannot_come_back(club):
    ann, bob = club.members
    season = club.plan()
    series_id = club.open_night(season, 1)
    [race_id] = ann.post(f"/series/{series_id}/join")["races"]
    topics = [f"club:{club.id}", f"season:{season['id']}", f"series:{series_id}"]
    with ann.events(*topics) as events, ann.socket(race_id) as lobby:
        lobby.until("race")
        assert set_role(club.organiser, club, ann, "removed") == 204
        assert {events.until("error")["topic"] for _ in topics} == set(topics)
        assert lobby.until("error")["code"] == "not_found"
        events.seen.clear()
        bob.post(f"/series/{series_id}/join")
        events.settle()
        assert not {"club", "season", "series"} & {message["type"] for message in events.seen}
    assert "removed you" in ann.get("/me/notices")["results"][0]["message"]
    assert ann.refusal("POST", f"{club.path}/join", {"invite": club.view["invite"]})[0] == 403
    assert set_role(club.organiser, club, ann, "member") == 204
    assert ann.get(club.path)["role"] == "member"


def test_a_listed_club_is_open_until_it_is_made_private(server):
    club, stranger = Club(server.url, "Ann", "Bob", listed=True), Client.guest(server.url)
    season = club.plan()
    race_id = club.play_night(season, 1, club.members)
    assert club.id in [
        each["id"] for each in Client(server.url).get("/clubs?listed=true")["results"]
    ]
    assert table(stranger.get(f"/seasons/{season['id']}")) == [(1, "Ann", 1), (2, "Bob", 0)]
    assert stranger.get(f"/races/{race_id}/replay")
    series_id = club.open_night(season, 2)
    [lobby] = stranger.get(f"/series/{series_id}")["races"]
    for path in (f"/series/{series_id}/join", f"/races/{lobby}/join"):
        assert stranger.refusal("POST", path) == (403, "forbidden")
    assert Client.guest(server.url).post(f"{club.path}/join")["role"] == "member"
    club.organiser.call("PATCH", club.path, {"listed": False})
    assert stranger.refusal("GET", f"/races/{race_id}/replay")[0] == 404


def test_a_renewed_invitation_keeps_members_and_stops_the_old_link(club, server):
    ann = club.members[0]
    assert ann.refusal("POST", f"{club.path}/invite")[0] == 403
    renewed = club.organiser.post(f"{club.path}/invite")
    cat, old = Client.guest(server.url), {"invite": club.view["invite"]}
    assert cat.refusal("POST", f"{club.path}/join", old)[0] == 404
    assert ann.post(f"{club.path}/join", old)["role"] == "member"
    assert cat.post(f"{club.path}/join", {"invite": renewed["invite"]})


def test_only_the_owner_changes_other_organisers_and_hands_over(club):
    olga, (ann, bob) = club.organiser, club.members
    assert [set_role(ann, club, bob, "removed"), set_role(olga, club, ann, "organiser")] == [
        403,
        204,
    ]
    assert [set_role(ann, club, bob, "organiser"), set_role(ann, club, bob, "member")] == [204, 403]
    assert set_role(ann, club, olga, "member") == 403
    assert ann.refusal("POST", f"{club.path}/owner", {"user": ann.id})[0] == 403
    assert olga.refusal("POST", f"{club.path}/leave")[0] == 403
    assert olga.post(f"{club.path}/owner", {"user": bob.id})["owner"] == bob.id
    olga.post(f"{club.path}/leave")
    assert roles(club) == {"Ann": "organiser", "Bob": "organiser"}


def test_an_announcement_is_pinned_and_told(club):
    ann = club.members[0]
    with ann.events(f"club:{club.id}") as events:
        club.organiser.call("PATCH", club.path, {"announcement": " Bring\r\ncake. "})
        events.until("club", announcement="Bring cake.")
    assert "new announcement" in ann.get("/me/notices")["results"][0]["message"]
    too_long = club.organiser.send("PATCH", club.path, {"announcement": "x" * 301}).json()
    assert too_long["errors"] == {"announcement": ["At most 300 characters."]}


def test_two_margarets_are_told_apart_in_the_roster_and_the_table(server):
    club = Club(server.url, "Margaret", "margaret", "Ann")
    season = club.plan()
    club.play_night(season, 1, club.members[1:])
    first, second = (f"{each.user['name']} #{each.id[:4]}" for each in club.members[:2])
    assert list(roles(club)) == ["Olga", first, second, "Ann"]
    assert table(club.organiser.get(f"/seasons/{season['id']}"))[0][1] == second


def sign_in(url, code):
    made = Client(url).post("/code", {"code": code})
    return Client(url, made["token"], made["user"])


def test_a_printed_code_signs_a_member_in_until_it_is_renewed(club, server):
    made = club.organiser.post(f"{club.path}/members", {"name": "Edith"})
    edith = sign_in(server.url, made["code"].lower().replace("-", " ").replace("0", "o"))
    assert (edith.id, edith.get(club.path)["role"]) == (made["user"]["id"], "member")
    assert set_role(club.organiser, club, edith, "organiser") == 403
    other = Club(server.url)
    assert edith.refusal("POST", f"{other.path}/join", {"invite": other.view["invite"]})[0] == 403
    renewed = club.organiser.post(f"{club.path}/members/{edith.id}/code")
    assert edith.refusal("GET", "/me")[0] == 401
    assert Client(server.url).refusal("POST", "/code", {"code": made["code"]})[0] == 401
    assert sign_in(server.url, renewed["code"]).id == edith.id


def test_a_removed_organiser_keeps_no_way_in_by_a_code_that_they_made(club, server):
    ann = club.members[0]
    set_role(club.organiser, club, ann, "organiser")
    made, kept = (
        each.post(f"{club.path}/members", {"name": "Edith"}) for each in (ann, club.organiser)
    )
    edith = sign_in(server.url, made["code"])
    set_role(club.organiser, club, ann, "removed")
    assert edith.refusal("GET", club.path)[0] == 401
    assert Client(server.url).refusal("POST", "/code", {"code": made["code"]})[0] == 401
    assert sign_in(server.url, kept["code"]).id == kept["user"]["id"]
    assert "Make new ones" in club.organiser.get("/me/notices")["results"][0]["message"]
    renewed = club.organiser.post(f"{club.path}/members/{edith.id}/code")
    assert sign_in(server.url, renewed["code"]).id == edith.id


def test_a_finalist_who_is_removed_and_let_back_in_keeps_their_seat(club):
    season = club.plan(nights=1, final_size=2)
    club.play_night(season, 1, club.members)
    club.organiser.get(f"/seasons/{season['id']}")
    for role in ("removed", "member"):
        set_role(club.organiser, club, club.members[0], role)
    final = club.organiser.post(f"/tournaments/{season['final']}/start")
    assert [each["name"] for each in final["entrants"]] == ["Ann", "Bob"]


def test_a_code_is_never_a_way_into_an_ordinary_account(club, server):
    olga = club.organiser
    assert olga.refusal("POST", f"{club.path}/members/{club.members[0].id}/code")[0] == 403
    code = olga.post(f"{club.path}/members", {"name": "Edith"})["code"]
    edith, kept_by_olga = sign_in(server.url, code), sign_in(server.url, code)
    account = edith.post(
        "/users", {"name": secrets.token_hex(4), "password": "a long enough phrase"}
    )
    assert Client(server.url, account["token"]).get(club.path)["role"] == "member"
    assert kept_by_olga.refusal("GET", "/me")[0] == 401
    assert Client(server.url).refusal("POST", "/code", {"code": code})[0] == 401
    assert olga.refusal("POST", f"{club.path}/members/{edith.id}/code")[0] == 403


def test_whom_the_owner_has_blocked_cannot_join(club, server):
    cat = Client.guest(server.url)
    club.organiser.call("PUT", f"/me/blocks/{cat.id}")
    assert cat.refusal("POST", f"{club.path}/join", {"invite": club.view["invite"]})[0] == 403


def test_an_export_has_the_clubs_and_a_deletion_hands_them_over(club):
    olga, ann = club.organiser, club.members[0]
    olga.call("PATCH", club.path, {"announcement": "From Olga"})
    season = club.plan(name="Spring", final_size=2)
    series_id = club.open_night(season, 1)
    exported = olga.get("/me/export")
    assert [(each["role"], each["announcement"]) for each in exported["clubs"]] == [
        ("organiser", "From Olga")
    ]
    assert exported["hosted_seasons"] == [{"id": season["id"], "name": "Spring"}]
    olga.post("/me/delete")
    after = ann.get(club.path)
    assert (after["owner"], after["role"], after["announcement"]) == (ann.id, "organiser", "")
    series = ann.get(f"/series/{series_id}")
    assert (series["status"], series["host"]) == ("running", ann.id)
    assert ann.get(f"/tournaments/{season['final']}")["status"] == "waiting"

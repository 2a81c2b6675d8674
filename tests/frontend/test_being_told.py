"""Whatever happens to someone reaches the page that they have open, or their next."""

from playwright.sync_api import expect

from tests.support.clients import Client, in_a_while


def club_night(window, *players, **options):
    """A series that this window hosts and plays in, with these API clients ready."""
    window.page.goto("/series")
    window.button("Open a club night").click()
    expect(window.button("Ready")).to_be_visible()
    series_id = window.page.url.rsplit("/", 1)[1]
    for player in players:
        race_id = player.post(f"/series/{series_id}/join")["races"][-1]
        player.post(f"/races/{race_id}/ready")
    return series_id


def test_a_playing_host_admits_and_starts_from_where_they_are(window, server, ann, bob):
    series_id, inbox = club_night(window, ann, bob), window.page.locator("#inbox")
    window.page.goto("/leaderboard")
    expect(inbox).to_contain_text("waiting for you to start it")
    window.button("Start it").click()
    race_id = window.at_the_board()
    (late := Client.guest(server.url, "Late")).post(f"/series/{series_id}/join")
    for player in (ann, bob):
        player.play(race_id, ["stop"])
    window.stop()

    expect(inbox).to_contain_text("asks to join")
    window.button("Admit").click()
    expect(inbox).to_be_hidden()
    assert "has let you into" in late.get("/me/notices")["results"][0]["message"]
    for player in (ann, bob, late):
        player.post(f"/races/{player.get(f'/series/{series_id}')['races'][-1]}/ready")
    expect(window.page.locator("#offer")).to_contain_text("3 of 4 ready. It starts when you say.")
    window.button("Start round 2").click()
    expect(window.page).not_to_have_url(f"/races/{race_id}")
    assert window.at_the_board() != race_id


def test_a_removal_is_told_at_the_next_visit_until_it_is_dismissed(window, ann):
    series = ann.post("/series", {"rounds": 2, "seats": 8, "name": "<b>Cup</b>"})
    window.page.goto(f"/series/{series['id']}")
    window.button("Join the series").click()
    expect(window.button("Ready")).to_be_visible()
    window.page.goto("about:blank")
    ann.post(f"/series/{series['id']}/leave", {"user": window.api("/me")["id"]})

    other_tab = window.context.new_page()
    for page in (window.page, other_tab):
        page.goto("/daily")
        expect(page.locator("#inbox")).to_contain_text("removed you from “\u2068<b>Cup</b>")
    window.button("Dismiss").click()
    expect(other_tab.locator("#inbox")).to_be_hidden()


def test_a_host_changes_the_name_and_is_asked_before_starting_early(window, ann):
    series_id = club_night(window, ann)
    window.page.get_by_text("Change the name or the time").click()
    window.page.get_by_label("Name of the series").fill("Tuesday club")
    window.page.get_by_label("A new start").fill(in_a_while(2 * 86400)[:16])
    window.button("Save").click()
    expect(window.page.get_by_role("heading", level=1)).to_have_text("Tuesday club")
    expect(window.page.locator("#schedule")).to_be_visible()
    assert "a new time" in ann.get("/me/notices")["results"][0]["message"]
    window.button("Start the round").click()
    expect(window.page.locator("#confirm")).to_contain_text("It is not due until")
    assert ann.get(f"/series/{series_id}")["schedule"][0]["status"] == "waiting"


def test_a_player_who_is_banned_in_a_game_sees_why(window, server):
    window.solo()
    ban = "from games.moderation.bans import ban; from games.models import User\n"
    ban += (
        f"ban(User.objects.get(pk={window.api('/me')['id']!r}), None, 'Abuse.', for_cheating=True)"
    )
    assert server.manage("shell", "-c", ban).returncode == 0
    expect(window.page.get_by_role("main")).to_contain_text("banned for cheating. Reason: Abuse.")
    window.button("Sign out").click()
    expect(window.button("Play solo")).to_be_visible()

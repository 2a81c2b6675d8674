from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, transaction

from games import clock
from games.accounts import services as accounts
from games.errors import DealUsed, Forbidden, NotFinished, RaceFull
from games.models import Deal, User
from games.modes.daily import selectors as tables
from games.modes.daily import services as daily
from games.modes.daily.results import list_results_of
from games.modes.ghost.selectors import suggestions
from games.modes.ghost.services import create_ghost_race
from games.modes.practice.services import create_practice_race
from games.modes.quick.models import Ticket
from games.profiles import exports
from games.races import lobby
from games.replays import services as replays
from tests.support.lines import SEED, WIN
from tests.support.services import (
    account,
    begin,
    stock_pool,
    submit,
    submit_as_a_person,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


def play(user, frozen, moves=("r1-f",), seconds=1):
    race_id = daily.enter(user)[0].id
    begin(race_id, [user], frozen)
    submit_as_a_person(race_id, user, [*moves, "stop"], frozen, seconds)
    return race_id


def until_midnight(frozen, seconds=0):
    frozen.ms = clock.end_of(clock.today()) + seconds * 1000


def test_one_deal_a_day_and_one_try_each(frozen):
    stock_pool(2)
    ann, bob = account(), account()
    race, is_new = daily.enter(ann)
    assert is_new
    with pytest.raises(Forbidden):
        lobby.leave(race.id, ann)
    with pytest.raises(RaceFull):
        lobby.join(race.id, bob)
    assert play(ann, frozen) == race.id
    assert daily.enter(ann) == (race, False)
    unplayed = daily.enter(bob)[0]
    assert unplayed.deal == race.deal

    until_midnight(frozen)
    assert view(unplayed.id)["status"] == "cancelled"
    assert daily.enter(ann)[0].deal != race.deal


def test_nothing_reveals_it_until_the_last_game_must_have_ended(frozen, client):
    stock_pool(seed=SEED)
    ann, late = account(), account()
    race_id = play(ann, frozen, WIN[:30], 10)
    deal, day, game = Deal.objects.get(), clock.today(), {"race": race_id, "user": ann.id}
    until_midnight(frozen, -1)
    last = daily.enter(late)[0].id
    begin(last, [late], frozen)
    frozen.advance(899)
    daily.reveal_past_deals()
    assert view(last)["status"] == "running"

    for attempt in (
        lambda: replays.get_or_create_replay(race_id),
        lambda: create_ghost_race(ann, game),
        lambda: create_practice_race(ann, game | {"seq": 0}),
    ):
        with pytest.raises(NotFinished, match="daily"):
            attempt()
    with pytest.raises(DealUsed):
        lobby.create_race(late, deal)
    assert suggestions(None) == []

    race = f"/races/{race_id}"
    for route in ("replay", "replay/boards/0", "analysis", "analysis/boards"):
        assert client.get(f"/api/v1{race}/{route}").json()["code"] == "not_finished"
    client.force_login(User.objects.create_superuser("Admin", "a long enough phrase"))
    shown = [
        client.get(path, follow=True).text
        for path in (
            *(race, f"{race}/replay", f"/challenge/{race_id}/{ann.id}", f"/daily?day={day}"),
            *(f"/api/v1{race}", f"/api/v1/deals/{deal.id}", f"/api/v1/daily?day={day}"),
            *(f"/players/{ann.id}", f"/admin/games/deal/{deal.id}/change/", "/admin/games/move/"),
        )
    ]

    async def export():
        return b"".join([part async for part in exports.stream_account(ann, "")]).decode()

    shown.append(async_to_sync(export)())
    assert race_id in shown[-1]
    assert [text for text in shown if SEED in text or WIN[0] in text] == []

    frozen.advance(62)
    assert view(last)["status"] == "finished"
    assert verified_replay(race_id).items() >= {"seed": SEED, "daily": day.isoformat()}.items()
    assert [ghost["race"] for ghost in suggestions(None)] == [race_id]


def test_a_deal_is_revealed_with_nobody_asking(frozen):
    stock_pool()
    play(account(), frozen)
    until_midnight(frozen, 960)
    daily.reveal_past_deals()
    assert not Deal.objects.get().sealed


def test_the_table_lists_accounts_and_the_share_text_has_no_card(frozen):
    stock_pool(seed=SEED)
    slow, guest, quick, playing = account(), accounts.create_guest(), account(), account()
    for user, seconds in ((slow, 75), (guest, 10), (quick, 15)):
        play(user, frozen, WIN[:30], seconds)
    begin(daily.enter(playing)[0].id, [playing], frozen)
    day = clock.today()
    rows = tables.table(day).rows
    assert [(row["place"], row["user"]["id"]) for row in rows] == [(1, quick.id), (2, slow.id)]
    mine = [tables.day_view(day, user, "https://site")["mine"] for user in (slow, guest, playing)]
    assert [own["place"] for own in mine] == [2, None, None]
    assert mine[0]["share"].splitlines() == [
        f"Duchess Race daily {day}",
        "🟩" + "⬜" * 12,
        "6 of 52 cards in 1:13",
        "https://site/daily",
    ]
    assert mine[2]["share"] is None


def test_a_streak_lasts_until_a_day_is_missed(frozen):
    stock_pool(7)
    ann, streaks = account(), []
    for plays in (True, True, True, False, False, True):
        if plays:
            play(ann, frozen)
        streaks.append(tables.streak(ann))
        until_midnight(frozen, 5)
    assert streaks == [1, 2, 3, 3, 0, 1]


def test_the_page_leads_to_a_game_that_has_crossed_midnight(frozen, client):
    stock_pool()
    until_midnight(frozen, -10)
    client.force_login(ann := account())
    begin(race_id := daily.enter(ann)[0].id, [ann], frozen)
    submit(race_id, ann, ["r1-f"])
    frozen.advance(20)
    assert f'href="/races/{race_id}"' in client.get("/daily").text
    assert (
        client.get("/api/v1/daily").json().items() >= {"unfinished": race_id, "streak": 1}.items()
    )
    submit(race_id, ann, ["stop"], first=2)
    assert race_id not in client.get("/daily").text


def test_registering_while_a_finish_commits_does_not_deadlock():
    guest = accounts.create_guest()

    def register():
        try:
            return accounts.register("Ann", "a long enough phrase", caller=guest)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        list_results_of(guest.id, guest.games.all())
        wait([registering := thread.submit(register)], timeout=0.5)  # as far as it can go
        # As with a finish, committing this locks the user's row, to check a foreign key.
        Ticket.objects.create(user=guest, rating=0, since=0, lapses=0)
    assert registering.result().name == "Ann"

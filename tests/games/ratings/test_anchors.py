"""The house bots as fixed points of the bots' ladder."""

import pytest

from games.bots.accounts import anchor_the_ladder, create_bot
from games.bots.levels import LEVELS
from games.errors import Invalid
from games.models import Rating, User
from games.modes.challenge.services import create_challenge
from games.races import lobby
from games.ratings.selectors import leaderboard
from games.ratings.services import rebuild
from tests.support.services import account, finish_in_order

pytestmark = pytest.mark.usefixtures("services")
TERMS = {"countdown_s": 0, "time_limit_s": 900, "idle_s": 120, "undo": "safe"}


@pytest.fixture
def robin(services):
    anchor_the_ladder()
    bot = account()
    User.objects.filter(pk=bot.pk).update(bot=True)
    return User.objects.get(pk=bot.pk)


def ladder():
    return [
        (row["house_level"], row["rating"], row["races"]) for row in leaderboard(of_bots=True).rows
    ]


@pytest.mark.parametrize(("level", "counted"), [(3, 5), (5, 7)])
def test_only_the_nearest_anchor_counts_without_limit_and_none_moves(robin, frozen, level, counted):
    anchor_the_ladder()
    assert ladder() == [(key, each.rating, 0) for key, each in reversed(LEVELS.items())]
    house = User.objects.get(house_level=level)
    for _ in range(7):
        race = create_challenge(robin, house, {}, TERMS, rated=True).race
        lobby.set_ready(race.id, robin)
        finish_in_order(race.id, [robin, house], frozen)
    rating, before = Rating.objects.get(user=robin), ladder()
    assert (rating.races, rating.shown > 1700) == (counted, True)
    assert (level, LEVELS[level].rating, counted) in before
    assert (rebuild().corrected, ladder(), leaderboard().rows) == (0, before, [])


@pytest.mark.parametrize(
    ("deal", "terms"),
    [
        ({"variant": "demon"}, {}),
        ({"seed": "winter"}, {}),
        ({}, {"time_limit_s": 30}),
        ({}, {"idle_s": 10}),
    ],
)
def test_terms_that_would_weaken_an_anchor_are_refused(robin, deal, terms):
    with pytest.raises(Invalid, match="ordinary shuffle, with time_limit_s at least 600"):
        create_challenge(robin, User.objects.get(house_level=5), deal, TERMS | terms, rated=True)


def test_only_a_bot_challenges_one_and_a_twin_is_no_anchor(robin):
    with pytest.raises(Invalid, match="Only a bot"):
        create_challenge(account(), User.objects.get(house_level=1), {}, TERMS)
    with pytest.raises(Invalid, match="not on the bots’ ladder"):
        create_challenge(robin, create_bot(1, twins=1), {}, TERMS, rated=True)

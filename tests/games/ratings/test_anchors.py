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
TERMS = {"countdown_s": 0, "time_limit_s": 900, "undo": "safe"}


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


def test_every_race_against_an_anchor_counts_and_never_moves_it(robin, frozen):
    anchor_the_ladder()
    assert ladder() == [(level, each.rating, 0) for level, each in reversed(LEVELS.items())]
    baroness = User.objects.get(house_level=3)
    for _ in range(7):
        race = create_challenge(robin, baroness, {}, TERMS, rated=True).race
        lobby.set_ready(race.id, robin)
        finish_in_order(race.id, [robin, baroness], frozen)
    rating, before = Rating.objects.get(user=robin), ladder()
    assert (rating.races, rating.shown > 1700, (3, 1500, 7) in before) == (7, True, True)
    assert (rebuild().corrected, ladder(), leaderboard().rows) == (0, before, [])


@pytest.mark.parametrize(
    ("deal", "terms"),
    [({"variant": "demon"}, {}), ({"seed": "winter"}, {}), ({}, {"time_limit_s": 30})],
)
def test_terms_that_would_weaken_an_anchor_are_refused(robin, deal, terms):
    with pytest.raises(Invalid, match="ordinary shuffle, with a time limit of at least 600"):
        create_challenge(robin, User.objects.get(house_level=5), deal, TERMS | terms, rated=True)


def test_only_a_bot_challenges_one_and_a_twin_is_no_anchor(robin):
    with pytest.raises(Invalid, match="Only a bot"):
        create_challenge(account(), User.objects.get(house_level=1), {}, TERMS)
    with pytest.raises(Invalid, match="not on the bots’ ladder"):
        create_challenge(robin, create_bot(1, twins=1), {}, TERMS, rated=True)

import pytest

from games import errors
from games.accounts import blocks
from games.accounts.erasure import delete_account
from games.accounts.services import create_guest, set_preferences
from games.engine.ratings import COUNTED_MEETINGS
from games.models import Race
from games.moderation.bans import ban
from games.modes.challenge import services as challenges
from games.modes.challenge.selectors import challenges_of, get_challenge
from games.races import lobby
from games.ratings.services import rebuild
from tests.support.services import account, begin, column, finish_in_order, verified_replay, view

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def ann():
    return account("Ann")


@pytest.fixture
def bob():
    return account("Bob")


def challenge(sender, recipient, rated=False, **options):
    return challenges.create_challenge(sender, recipient, {}, options, rated=rated)


def status(made):
    return get_challenge(made.id).current_status


def test_accepting_makes_one_race_with_neither_ready(ann, bob):
    made = challenge(ann, bob, time_limit_s=300)
    race_id = challenges.accept(made.id, bob).race_id
    assert challenges.accept(made.id, bob).race_id == race_id
    assert (Race.objects.count(), column(race_id, "ready")) == (1, [False, False])
    assert (view(race_id)["time_limit_s"], view(race_id)["rated"]) == (300, False)
    with pytest.raises(errors.Forbidden):
        lobby.start(race_id, ann)
    assert lobby.leave(race_id, bob).status == "cancelled"


def test_each_answer_belongs_to_one_player_and_is_final(ann, bob):
    made = challenge(ann, bob)
    for answer, user in [
        (challenges.accept, ann),
        (challenges.decline, ann),
        (challenges.withdraw, bob),
    ]:
        with pytest.raises(errors.Forbidden):
            answer(made.id, user)
        with pytest.raises(errors.NotFound):
            answer(made.id, create_guest())
    assert [challenges.withdraw(made.id, ann).status for _ in range(2)] == ["withdrawn"] * 2
    with pytest.raises(errors.ChallengeClosed, match="has been withdrawn"):
        challenges.accept(made.id, bob)


def test_asking_twice_is_one_challenge_and_new_terms_replace_it(ann, bob):
    first = challenge(ann, bob)
    assert challenge(ann, bob) == first
    second = challenge(ann, bob, time_limit_s=300)
    assert (status(first), challenges_of(bob, only_open=True).rows) == ("withdrawn", [second])


def test_two_who_challenge_each_other_get_one_race(ann, bob):
    hers, his = challenge(ann, bob), challenge(bob, ann)
    challenges.accept(hers.id, bob)
    with pytest.raises(errors.ChallengeClosed):
        challenges.accept(his.id, ann)


def test_it_expires_after_ten_minutes(ann, bob, frozen):
    made = challenge(ann, bob)
    frozen.advance(600)
    assert (status(made), challenges_of(bob, only_open=True).rows) == ("expired", [])
    with pytest.raises(errors.ChallengeClosed, match="has expired"):
        challenges.accept(made.id, bob)
    assert challenge(ann, bob) != made
    assert get_challenge(made.id).status == "expired"


def test_it_stays_open_if_no_winnable_deal_is_ready(ann, bob, settings):
    settings.POOL_SIZE = 5
    made = challenges.create_challenge(ann, bob, {"winnable": True}, {})
    with pytest.raises(errors.Unavailable):
        challenges.accept(made.id, bob)
    assert status(made) == "open"


def test_rated_ones_count_under_the_cap_on_meetings(ann, bob, frozen):
    counted = []
    for _ in range(COUNTED_MEETINGS + 1):
        race_id = challenges.accept(challenge(ann, bob, rated=True, undo="safe").id, bob).race_id
        begin(race_id, [ann, bob], frozen)
        finish_in_order(race_id, [ann, bob], frozen)
        counted.append(bool(view(race_id)["rating_changes"]))
    assert counted == [True] * COUNTED_MEETINGS + [False]
    assert (verified_replay(race_id)["rated"], rebuild().corrected) == (True, 0)


@pytest.mark.parametrize("rival", [create_guest, lambda: account(bot=True)])
def test_a_guest_or_a_bot_races_unrated_only(ann, rival):
    other = rival()
    for pair in ((ann, other), (other, ann)):
        with pytest.raises(errors.Invalid, match="two accounts"):
            challenge(*pair, rated=True)
        assert status(challenge(*pair)) == "open"


def test_a_block_closes_challenges_and_reads_like_taking_none(ann, bob):
    hers, his = challenge(ann, bob), challenge(bob, ann)
    blocks.block(bob, ann)
    assert (status(hers), status(his)) == ("declined", "withdrawn")
    with pytest.raises(errors.Forbidden) as blocked:
        challenge(ann, bob)
    blocks.unblock(bob, ann)
    with pytest.raises(errors.Forbidden) as takes_none:
        challenge(ann, set_preferences(bob, takes_challenges=False))
    assert blocked.value.detail == takes_none.value.detail
    assert status(challenge(bob, ann)) == "open"


@pytest.mark.parametrize("remove", [ban, lambda user: delete_account(user, "a long enough phrase")])
def test_a_user_who_goes_leaves_no_challenge_open(ann, bob, remove):
    hers, his = challenge(ann, bob), challenge(bob, ann)
    remove(ann)
    assert (status(hers), status(his)) == ("withdrawn", "declined")


def test_one_player_cannot_be_pestered(ann, bob, settings):
    settings.LIMITS = True
    for _ in range(10):
        challenges.decline(challenge(ann, bob).id, bob)
    with pytest.raises(errors.RateLimited, match="has not accepted"):
        challenge(ann, bob)
    for _ in range(9):
        challenge(ann, create_guest())
    with pytest.raises(errors.RateLimited, match="20 per minute"):
        challenge(ann, create_guest())


def test_a_crowd_of_guests_cannot_keep_an_account_out(ann, bob):
    for _ in range(challenges.MAX_OPEN_FOR_GUESTS):
        challenge(create_guest(), bob)
    with pytest.raises(errors.RateLimited, match="too many challenges"):
        challenge(create_guest(), bob)
    assert status(challenge(ann, bob)) == "open"

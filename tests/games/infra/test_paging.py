import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.standings import ranks
from games.infra.paging import Cursor
from games.models import Rating, User
from games.ratings import selectors as ratings

pytestmark = pytest.mark.usefixtures("services")


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(-1, 2), max_size=12), st.integers(1, 4))
def test_pages_join_up_and_ties_share_a_place(numbers, size):
    Rating.objects.all().delete()
    for number in numbers:
        user = User.objects.create(name="x")
        Rating.objects.create(user=user, mu=number, sigma=1, races=1, shown=number)
    rows, cursor = ratings.leaderboard(size=size)
    while cursor:
        more, cursor = ratings.leaderboard(Cursor.parse(str(cursor)), size)
        rows += more
    assert len({row["user"]["id"] for row in rows}) == len(numbers)
    assert [row["place"] for row in rows] == sorted(ranks([(-number,) for number in numbers]))

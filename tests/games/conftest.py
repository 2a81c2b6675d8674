import pytest

from games.races import play


@pytest.fixture
def services(transactional_db, frozen):
    """The services, called in this process on a real database with a frozen clock."""
    yield
    play.log.close()

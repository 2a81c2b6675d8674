import pytest
from asgiref.sync import async_to_sync

from games.infra.bus import get_bus
from games.races import play


@pytest.fixture
def services(transactional_db, frozen):
    """The services, called in this process on a real database with a frozen clock."""
    get_bus.cache_clear()  # an earlier test may have tied it to an event loop
    yield
    async_to_sync(play.log.close)()

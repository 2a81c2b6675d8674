"""What happens to the pool of winnable deals."""

from games.infra.events import Event

pool_restocked = Event()  # a shelf that had run low has more deals

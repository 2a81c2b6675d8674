"""Events about the pool of winnable deals."""

from games.infra.events import Event

pool_restocked = Event()  # A variant and difficulty that had run low has new deals.

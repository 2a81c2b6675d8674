"""A typed client for Duchess Race."""

from .client import Client
from .errors import ApiError, DuchessError, Unreachable
from .events import Events
from .live import Live

__all__ = ["ApiError", "Client", "DuchessError", "Events", "Live", "Unreachable"]

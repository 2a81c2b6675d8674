"""The Django admin: read-only views of the data, and the moderation queue."""

from . import moderation, records

__all__ = ["moderation", "records"]

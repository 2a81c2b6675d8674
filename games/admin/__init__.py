"""The admin: a read-only window on the data, and the moderators' queue."""

from . import moderation, records

__all__ = ["moderation", "records"]

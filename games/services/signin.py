"""Every stored session names its backend by this path. Without it, all guests are lost for good."""

from games.accounts.signin import LimitedBackend

__all__ = ["LimitedBackend"]

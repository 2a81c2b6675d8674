"""Signals by which another feature's invitations, such as a club's, count as the site's."""

from django.dispatch import Signal

# Sent with `code`. A receiver that honours it returns the path of its page, and any other None.
finding_invitation = Signal()

# Each receiver returns a dict from the path of each of its invitations to a description.
listing_invitations = Signal()

# Sent with `code`. A receiver that has it withdraws it, and returns True.
withdrawing_invitation = Signal()

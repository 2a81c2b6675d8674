"""Signals about clubs. Each is sent with `club`, within the transaction that holds its lock."""

from django.dispatch import Signal

# Sent with `user_id` and `is_removal`.
member_leaving = Signal()

# Sent with `user_id`, when someone who was removed is let back in.
member_returning = Signal()
# Sent with `user_id`, when an organiser becomes an ordinary member or leaves.
organiser_stepping_down = Signal()

# Sent when the last member has gone.
club_closing = Signal()

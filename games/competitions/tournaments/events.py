from django.dispatch import Signal

# Sent with `tournament`, under its lock, just before a knockout's bracket is drawn.
seeding_knockout = Signal()
# Sent with `tournament` and `at`, under its lock. A receiver raises to refuse the new time.
rescheduling = Signal()

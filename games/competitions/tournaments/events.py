from django.dispatch import Signal

# Sent with `tournament`, under its lock, just before a knockout's bracket is drawn.
seeding_knockout = Signal()

"""What happens to a race. Each event is announced once, with `race`."""

from django.dispatch import Signal

from games.infra.events import Event

race_started = Event()
race_finished = Event()
race_cancelled = Event()

# Sent with `outage`, within the transaction that ends one, and before any deadline is applied.
ending_outage = Signal()

# Sent with `games`, a queryset, within the transaction that holds or releases their results.
holds_changed = Signal()

"""Signals about races. Each `Event` is sent once, with a `race` argument."""

from django.dispatch import Signal

from games.infra.events import Event

race_started = Event()
race_finished = Event()
race_cancelled = Event()

# Sent with `outage`, inside the transaction that ends an outage, before any deadline is applied.
ending_outage = Signal()

# Sent with `games`, a queryset, within the transaction that holds or releases their results.
holds_changed = Signal()

"""What happens to a race. Each is announced once, with `race`."""

from games.infra.events import Event

race_started = Event()
race_finished = Event()
race_cancelled = Event()

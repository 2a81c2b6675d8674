from django.conf import settings

from games.infra import scheduler

from .services import ROUNDS_TOPIC, advance_all

scheduler.every(settings.WAITS.lost_event_sweep, advance_all, wake_on=ROUNDS_TOPIC)

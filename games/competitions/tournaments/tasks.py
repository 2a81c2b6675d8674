from django.conf import settings

from games.infra import scheduler

from .running import WAKE_TOPIC, advance_all
from .schedules import plan_arenas

scheduler.every(1, advance_all, wake_on=WAKE_TOPIC)
scheduler.every(settings.WAITS.lost_event_sweep, plan_arenas)

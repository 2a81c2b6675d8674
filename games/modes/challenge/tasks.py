from django.conf import settings

from games.infra import scheduler

from .services import expire_challenges

scheduler.every(settings.WAITS.socket_repair, expire_challenges)

from django.conf import settings

from games.infra import scheduler

from . import access, presence, repair
from .events import feed, online

scheduler.on_startup(presence.allow_time_to_reconnect)
scheduler.keep_running(feed.feed_sockets_forever)
scheduler.every(settings.WAITS.socket_repair, repair.repair_rooms)
scheduler.every(settings.WAITS.socket_repair, online.sync_with_database)
scheduler.every(settings.WAITS.access_recheck, access.close_revoked)
scheduler.every(settings.WAITS.job_poll, presence.renew_or_lapse_leases)
scheduler.on_shutdown(presence.store_departures)
scheduler.on_shutdown(online.retire)

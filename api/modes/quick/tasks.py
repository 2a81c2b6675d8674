from games.infra import scheduler

from . import waiting

# This runs every second, since the range of ratings that a player can meet widens as they wait.
scheduler.every(1, waiting.poll_queue, wake_on=waiting.LEFT_TOPIC)
scheduler.keep_running(waiting.announce_matches_forever)
scheduler.on_shutdown(waiting.give_up_tickets)

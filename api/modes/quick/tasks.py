from games.infra import scheduler
from games.modes.quick.queue import PAIRED_TOPIC

from . import waiting

# Every second, since the range of ratings that a player can meet widens as they wait.
scheduler.every(1, waiting.ask_for_all, wake_on=PAIRED_TOPIC)
scheduler.on_shutdown(waiting.give_up_tickets)

from games.infra import scheduler

from .services import play_forever

scheduler.keep_running(play_forever)

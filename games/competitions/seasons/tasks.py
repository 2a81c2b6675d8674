from games.infra import scheduler

from .nights import advance_all

scheduler.every(1, advance_all)

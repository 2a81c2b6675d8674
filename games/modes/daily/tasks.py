from games.infra import scheduler

from .services import reveal_past_deals

scheduler.every(10, reveal_past_deals)

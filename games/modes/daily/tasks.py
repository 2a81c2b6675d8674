from games.infra import scheduler

from .par import set_next_par
from .services import reveal_past_deals

scheduler.every(10, reveal_past_deals)
scheduler.every(10, set_next_par, is_slow=True)

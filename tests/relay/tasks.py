from games.infra import scheduler

from .models import Relay


def score_finished_relays():
    Relay.objects.filter(race__status="finished", is_scored=False).update(is_scored=True)


scheduler.every(0.2, score_finished_relays)

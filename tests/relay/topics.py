from api.live.events.registry import Subject, register

from .models import Relay


def team_view(team):
    return {"relays": Relay.objects.filter(team=team).count()}


register(Subject("team", team_view, for_origin=None, is_topic=True))

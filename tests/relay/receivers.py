from django.dispatch import receiver

from games.accounts.events import erasing_user, exporting_user
from games.infra.maintenance import cleaning_up, restoring_backup

from .models import Relay


@receiver(exporting_user)
def export_relays(user, **kwargs):
    return {"relays": list(Relay.objects.filter(race__host=user).values("team", "is_scored"))}


@receiver(erasing_user)
def erase_team_names(user, **kwargs):
    Relay.objects.filter(race__host=user).update(team="erased")


@receiver(cleaning_up)
def list_unused(**kwargs):
    return {"relays": Relay.objects.filter(team="abandoned")}


@receiver(restoring_backup)
def mark_restored(using, **kwargs):
    Relay.objects.using(using).filter(team="Blue").update(team="restored")

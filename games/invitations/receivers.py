from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games import clock
from games.infra.maintenance import cleaning_up

from .models import Invitation


@receiver(cleaning_up)
def list_expired(**kwargs: Any) -> dict[str, QuerySet[Any]]:
    return {"invitations": Invitation.objects.filter(expires_at__lt=clock.now())}

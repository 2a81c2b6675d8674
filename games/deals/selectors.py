from django.utils.translation import gettext_lazy

from games.engine.views import Json, layout_view
from games.infra.lookup import by_id
from games.models import Deal


def get_deal(deal_id: str) -> Deal:
    return by_id(Deal.objects.all(), deal_id, gettext_lazy("There is no deal with that id."))


def deal_view(deal: Deal, *, hide_cards: bool = False) -> Json:
    shown = not (deal.sealed or hide_cards)
    return {
        "id": deal.id,
        "variant": deal.variant,
        "sealed": deal.sealed,
        "commitment": deal.commitment,
        "winnable": True if deal.line else None,
        "difficulty": deal.difficulty or None,
        "seed": deal.seed if shown else None,
        "layout": layout_view(deal.opening) if shown else None,
    }

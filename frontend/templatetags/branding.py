"""Tags for what the operator has chosen, which every template has with no `load`."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return str(settings.SITE_NAME)


@register.simple_tag
def by_invitation() -> bool:
    return bool(settings.BY_INVITATION)

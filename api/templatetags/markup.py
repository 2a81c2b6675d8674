import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def with_code(text: str) -> SafeString:
    """Escape text and turn backticks into <code>, the only Markdown that the schemas use."""
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))

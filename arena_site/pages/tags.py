from typing import Any
from zlib import crc32

from django import template
from django.template import Context

from arena_site.common.addresses import link_to

register = template.Library()


@register.inclusion_tag("partials/card.html", takes_context=True)
def share_card(context: Context, page: str, *shown: object) -> dict[str, Any]:
    """Chats keep a picture by its address, so that changes with the page's words and with whatever else is `shown`."""
    address = link_to(context["request"], page)
    words = "\n".join(map(str, (context.get("title"), *shown)))
    return {"page_address": address, "picture": f"{address}card.png?v={crc32(words.encode()):x}"}

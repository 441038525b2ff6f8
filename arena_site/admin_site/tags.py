"""Template tags for the admin."""

from django import template

from arena_site.hourly.models import Arena

register = template.Library()


@register.simple_tag
def backup_warning() -> str:
    return Arena.backup_warning()

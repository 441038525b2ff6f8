"""The admin for pausing the arena, and for blocked words."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from arena_site.accounts.models import BlockedWord
from arena_site.admin_site.admin.base import ChangeOnlyAdmin, ModelAdmin
from arena_site.hourly.models import Arena


@admin.register(Arena)
class ArenaAdmin(ChangeOnlyAdmin):
    list_display = ["__str__", "paused"]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        Arena.objects.get_or_create(pk=1)
        return super().changelist_view(request, extra_context)


@admin.register(BlockedWord)
class BlockedWordAdmin(ModelAdmin):
    list_display = ["word", "anywhere"]
    search_fields = ["word"]

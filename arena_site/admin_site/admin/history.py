"""The read-only admin for hours, battles, reigns and orders."""

from django.contrib import admin

from arena_site.admin_site.admin.base import ReadOnlyAdmin
from arena_site.hourly.models import Order
from combat.models import Battle, Hour
from titles.models import Reign


@admin.register(Hour)
class HourAdmin(ReadOnlyAdmin):
    list_display = ["number", "starts_at", "battle_count", "finished", "failures", "cut_short"]
    list_filter = ["cut_short"]
    exclude = ["secret"]  # it would give away the seeds of battles still to be fought


@admin.register(Battle)
class BattleAdmin(ReadOnlyAdmin):
    list_display = ["id", "hour", "kind", "first", "second", "outcome"]


@admin.register(Reign)
class ReignAdmin(ReadOnlyAdmin):
    list_display = ["weight_class", "gladiator", "began_in", "title_wins", "ending"]


@admin.register(Order)
class OrderAdmin(ReadOnlyAdmin):
    list_display = ["id", "gladiator", "instruction", "giver", "placed_at", "hour", "refusal"]
    list_select_related = ["gladiator", "hour"]

"""Who takes the most of the arena's battles, and which accounts came from one IP address."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Value
from django.http import HttpRequest
from django.utils import timezone

from arena_site.accounts.models import Arrival, QueueShare
from arena_site.accounts.signup_limits import KEPT
from arena_site.admin_site.admin.players import PlayerAdmin
from arena_site.common.database import count_of
from combat.models import Appearance, Battle, Hour, Record
from titles.models import Reign

_HOURS = 24
_ADDRESSES_LISTED = 30


def _recent_appearances() -> QuerySet[Appearance]:
    last = Hour.objects.last()
    first = Battle.objects.filter(hour__gt=last.number - _HOURS).order_by("hour", "slot").first() if last else None
    return Appearance.objects.filter(battle__gte=first.pk if first else 0)


def _kept_arrivals() -> QuerySet[Arrival]:
    return Arrival.objects.filter(at__gte=timezone.now() - KEPT).exclude(player=None)


class IpFilter(admin.SimpleListFilter):
    title, parameter_name = "address, where it made several accounts in 30 days", "address"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        sizes = _kept_arrivals().values_list("address_hash").annotate(size=Count("pk")).filter(size__gt=1)
        recent, found = _recent_appearances(), []
        for address, size in sizes.order_by("-size")[:_ADDRESSES_LISTED]:
            battles = recent.filter(gladiator__owner__arrival__address_hash=address).count()
            found.append((address, f"{address[:6]}: {size} accounts, {battles:,} battles"))
        return found

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(arrival__address_hash=self.value()) if self.value() else queryset


@admin.register(QueueShare)
class QueueAdmin(PlayerAdmin):
    list_display = ["name", "battles", "share", "in_the_arena", "holds_a_title", "address", "is_active", "date_joined"]
    list_filter = [IpFilter, "is_active"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        recent, theirs = _recent_appearances(), {"gladiator__owner": OuterRef("pk")}
        in_all = recent.filter(gladiator__in=Record.objects.values("pk")).count()
        rows = QueueShare.objects.filter(has_left=False).annotate(
            battle_count=count_of(recent.filter(**theirs)),
            all_battles=Value(in_all),
            stable_size=count_of(Record.objects.in_arena().filter(**theirs)),
            has_a_title=Exists(Reign.objects.current().filter(**theirs)),
            address_hash=_kept_arrivals().filter(player=OuterRef("pk")).values("address_hash"),
        )
        return rows.order_by(F("battle_count").desc(), "pk")

    @admin.display(description=f"battles in {_HOURS} hours", ordering="battle_count")
    def battles(self, player: Any) -> int:
        return int(player.battle_count)

    @admin.display(description="of all places in them")
    def share(self, player: Any) -> str:
        return f"{player.battle_count / max(player.all_battles, 1):.1%}"

    @admin.display(ordering="stable_size")
    def in_the_arena(self, player: Any) -> int:
        return int(player.stable_size)

    @admin.display(boolean=True, ordering="has_a_title")
    def holds_a_title(self, player: Any) -> bool:
        return bool(player.has_a_title)

    @admin.display(ordering="address_hash")
    def address(self, player: Any) -> str:
        return str(player.address_hash or "")[:6]

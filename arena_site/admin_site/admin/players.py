"""The admin for players: renaming, banning, and reports of their names."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from arena_site.accounts.models import FormerName, Player, PlayerReport
from arena_site.accounts.name_validation import checked_name
from arena_site.accounts.spelling import look_digest, name_key
from arena_site.admin_site.admin.base import ChangeOnlyAdmin, ReportAdmin
from arena_site.common.text import searchable
from arena_site.hourly.models import Arena, Standing
from arena_site.news.models import Item, Topic
from arena_site.news.publish import tell
from arena_site.player_pages import account_closing

admin.site.unregister([EmailAddress, Group, SocialAccount, SocialApp, SocialToken])

_WHAT_A_BAN_DOES = (
    "Their gladiators leave at the next hour. They lose their clubs, sealed entries, feeds, webhooks and digests, "
    "and lifting the ban brings none of those back. Operators are never banned from here."
)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return name if name == self.instance.username else checked_name(name, self.instance.pk)


@admin.register(Player)
class PlayerAdmin(ChangeOnlyAdmin):
    form = PlayerForm
    fields = ["username", "is_active", "date_joined", "last_login"]
    readonly_fields = ["is_active", "date_joined", "last_login"]
    list_display = ["name", "is_active", "date_joined"]
    list_filter = ["is_active"]
    search_fields = ["search_name"]
    actions = ["ban", "lift_ban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(has_left=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset.filter(search_name__contains=searchable(search_term)), False

    @admin.display(ordering="search_name")
    def name(self, player: Player) -> str:
        return player.username

    def news_of_renaming(self, obj: Player) -> Item:
        return Item(player=obj, actor=obj, params={"renamed": "player"})

    def saved_fields(self, form: Any) -> list[str]:
        return ["username"]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if name_key(former := form.initial["username"]) != name_key(obj.username):
            # A name that is given back to the player is no longer a former name.
            obj.former_names.filter(name_key=name_key(obj.username)).delete()
            whose = {"player_id": obj.pk, "digest": look_digest(former)}
            FormerName.objects.update_or_create(whose, name_key=name_key(former))
        Standing.objects.rename_player(obj.pk, obj.username)
        super().save_model(request, obj, form, change)

    @admin.action(description="Ban, taking their gladiators, clubs, entries and outlets", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        banned = players.filter(is_staff=False)
        if banned and (question := self.ask_first(request, banned, "Ban these players?", _WHAT_A_BAN_DOES)):
            return question
        for player in banned:
            account_closing.ban(player)
            self.log_change(request, player, "Banned.")
        Arena.new_edition()
        self.message_user(request, f"{len(banned)} banned. {_WHAT_A_BAN_DOES}")
        return None

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        # Sessions from before the ban must stay ended, whichever version banned them.
        with transaction.atomic():
            banned = list(players.filter(is_active=False).values_list("pk", flat=True))
            Player.objects.filter(pk__in=banned).update(is_active=True, session_epoch=F("session_epoch") + 1)
            tell(Item(player_id=pk, topic=Topic.UNBANNED) for pk in banned)
        Arena.new_edition()
        self.message_user(request, f"{len(banned)} may sign in again.")


@admin.register(PlayerReport)
class PlayerReportAdmin(ReportAdmin):
    list_select_related = ["player", "reporter"]

    @admin.display(description="Player")
    def reported(self, report: PlayerReport) -> str:
        url = reverse("admin:accounts_player_change", args=[report.player_id])
        return format_html('<a href="{}">{}</a>', url, report.player)

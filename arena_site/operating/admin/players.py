from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from arena_site.accounts.models import Player, name_key
from arena_site.hourly.models import Standing
from arena_site.hourly.ordering import withdraw_stable
from arena_site.operating.admin.base import ChangeOnlyAdmin

admin.site.unregister([EmailAddress, Group])


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = Player.normalize_username(self.cleaned_data["username"])
        if Player.objects.filter(name_key=name_key(name)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Another player has that name.")
        return name


@admin.register(Player)
class PlayerAdmin(ChangeOnlyAdmin):
    form = PlayerForm
    fields = ["username", "is_active", "date_joined", "last_login"]
    readonly_fields = ["is_active", "date_joined", "last_login"]
    list_display = ["username", "is_active", "date_joined"]
    list_filter = ["is_active"]
    search_fields = ["username"]
    actions = ["ban", "lift_ban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(has_left=False)

    def saved_fields(self, form: Any) -> list[str]:
        return ["username", "name_key"]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        Standing.objects.rename_player(obj.pk, obj.username)

    @admin.action(description="Ban, and withdraw their gladiators", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        banned = list(players.filter(is_staff=False))
        for player in banned:
            with transaction.atomic():
                Player.objects.filter(pk=player.pk).update(is_active=False)
                withdraw_stable(player)
            self.log_change(request, player, "Banned.")
        self.message_user(request, f"{len(banned)} banned. Operators are never banned from here.")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.message_user(request, f"{players.update(is_active=True)} may sign in again.")

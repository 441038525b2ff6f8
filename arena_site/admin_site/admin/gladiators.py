"""The admin for gladiators, and for reports of their names."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from arena_site.accounts.blocking import REFUSAL, WordFilter
from arena_site.admin_site.admin.base import ChangeOnlyAdmin, ReportAdmin
from arena_site.hourly.models import Standing
from arena_site.hourly.order_services import remove_from_arena
from arena_site.news.models import Item
from gladiators.blocked_words import has_blocked_words
from gladiators.models import Gladiator, NameReport
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate


class RenameForm(forms.ModelForm):  # type: ignore[type-arg]
    """Renames a gladiator and its attacks. Logs refer to attacks by position, so no result changes."""

    attack_names = forms.CharField(widget=forms.Textarea, help_text="One a line, in the same order.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["attack_names"] = "\n".join(attack["name"] for attack in self.instance.build_data["attacks"])

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        attacks, names = self.instance.build_data["attacks"], self.cleaned_data["attack_names"].splitlines()
        if len(names) != len(attacks):
            raise forms.ValidationError({"attack_names": f"Give {len(attacks)} names, one a line."})
        renamed = [attack | {"name": name} for attack, name in zip(attacks, names, strict=True)]
        try:
            build = validate(
                self.instance.build_data | {"name": self.cleaned_data["name"], "attacks": renamed},
                to_save=True,
                twist=OPEN,
            )
        except InvalidBuild as error:
            raise forms.ValidationError(str(error)) from None
        if has_blocked_words(build, self.cleaned_data.get("motto", ""), WordFilter()):
            raise forms.ValidationError(REFUSAL)
        self.instance.build_data = Gladiator.fields_for(build)["build_data"]
        return self.cleaned_data | {"name": build.name}


@admin.register(Gladiator)
class GladiatorAdmin(ChangeOnlyAdmin):
    form = RenameForm
    fields = ["name", "motto", "attack_names", "owner"]
    readonly_fields = ["owner"]
    list_display = ["gladiator", "id", "player", "in_arena"]
    search_fields = ["search_name"]
    actions = ["withdraw"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Gladiator]:
        """Drafts are private, even from the operator."""
        return Gladiator.objects.entered().select_related("owner", "record")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.named(search_term), False

    @admin.display(ordering="search_name")
    def gladiator(self, gladiator: Gladiator) -> str:
        return gladiator.name

    @admin.display(ordering="owner__search_name")
    def player(self, gladiator: Gladiator) -> str:
        return str(gladiator.owner or "the house")

    @admin.display(boolean=True)
    def in_arena(self, gladiator: Gladiator) -> bool:
        return not gladiator.record.is_withdrawn

    def news_of_renaming(self, obj: Gladiator) -> Item:
        return Item(player=obj.owner, gladiator=obj, params={"renamed": "gladiator"})

    def saved_fields(self, form: Any) -> list[str]:
        return ["name", "motto", "build_data"]

    def save_model(self, request: HttpRequest, obj: Gladiator, form: Any, change: bool) -> None:
        Standing.objects.rename_gladiator(obj.pk, obj.name)
        super().save_model(request, obj, form, change)

    @admin.action(description="Withdraw at the next hour", permissions=["change"])
    def withdraw(self, request: HttpRequest, gladiators: QuerySet[Gladiator]) -> HttpResponse | None:
        warning = "They leave for good at the next hour, and give up any title. The order cannot be cancelled."
        if question := self.ask_first(request, gladiators, "Withdraw these gladiators?", warning):
            return question
        for gladiator in gladiators:
            remove_from_arena(gladiator)
            self.log_change(request, gladiator, "Ordered to withdraw.")
        self.message_user(request, "They leave at the next hour.")
        return None


@admin.register(NameReport)
class NameReportAdmin(ReportAdmin):
    list_select_related = ["gladiator__owner", "reporter"]

    @admin.display(description="Gladiator")
    def reported(self, report: NameReport) -> str:
        gladiator = report.gladiator
        return format_html(
            '<a href="{}">{}</a> of {}. Attacks: {}. {}',
            reverse("admin:gladiators_gladiator_change", args=[gladiator.pk]),
            gladiator.name,
            gladiator.owner or "the house",
            ", ".join(attack.name for attack in gladiator.build.attacks),
            gladiator.motto,
        )

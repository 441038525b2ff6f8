"""The admin for contests and clubs. What is sealed is kept from the operator too, who may be playing."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from arena_site.accounts.blocking import REFUSAL, WordFilter
from arena_site.admin_site.admin.base import ChangeOnlyAdmin, ReportAdmin
from arena_site.admin_site.admin.gladiators import RenameForm
from arena_site.clubs.models import Club, ClubReport
from arena_site.contests.models import Answer, Contest, ContestReport, Entry
from arena_site.news.models import Item
from gladiators.blocked_words import refusal_of_name


class WordsForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        if fault := refusal_of_name(self.cleaned_data["name"]):
            raise forms.ValidationError(fault)
        return str(self.cleaned_data["name"])

    def clean_taunt(self) -> str:
        if WordFilter().blocks(self.cleaned_data["taunt"]):
            raise forms.ValidationError(REFUSAL)
        return str(self.cleaned_data["taunt"])


@admin.register(Contest)
class ContestAdmin(ChangeOnlyAdmin):
    form = WordsForm
    readonly_fields = ("kind", "twist_key", "host", "state", "closes_at", "its_entries")
    list_display = ["__str__", "id", "kind", "host", "taunt", "state"]
    list_filter = ["kind", "daily", "state"]
    list_select_related = ["host"]
    search_fields = ["name", "taunt"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        words = [] if obj is None or obj.daily else ["taunt" if obj.is_duel else "name"]
        return [*words, *self.readonly_fields]

    def news_of_renaming(self, obj: Contest) -> Item:
        return Item(
            player_id=obj.host_id or (obj.club.founder_id if obj.club else None),
            contest=obj,
            params={"renamed": "contest"},
        )

    @admin.display(description="Entries")
    def its_entries(self, contest: Contest) -> str:
        url = reverse("admin:contests_entry_changelist", query={"contest": contest.pk})
        return format_html('<a href="{}">Rename one</a>', url) if contest.is_drawn else "Sealed"


@admin.register(Entry, Answer)
class RevealedAdmin(ChangeOnlyAdmin):
    form = RenameForm
    fields = ["name", "attack_names", "owner"]
    readonly_fields = ["owner"]
    list_display = ["name", "id", "owner", "attacks"]
    search_fields = ["name"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        revealed: QuerySet[Any] = self.model.objects.revealed()
        return revealed.select_related("owner").order_by(*self.ordering)

    def attacks(self, holder: Entry | Answer) -> str:
        return ", ".join(attack.name for attack in holder.build.attacks)

    def news_of_renaming(self, obj: Entry | Answer) -> Item:
        if isinstance(obj, Entry):
            return Item(player=obj.owner, contest=obj.contest, params={"renamed": "entry"})
        return Item(player=obj.owner, params={"renamed": "answer"})

    def saved_fields(self, form: Any) -> list[str]:
        return ["name", "build_data"]


@admin.register(ContestReport)
class ContestReportAdmin(ReportAdmin):
    list_select_related = ["contest__host", "reporter"]

    @admin.display(description="Contest")
    def reported(self, report: ContestReport) -> str:
        contest = report.contest
        url = reverse("admin:contests_contest_change", args=[contest.pk])
        return format_html('<a href="{}">{}</a> of {}. {}', url, contest, contest.host or "the house", contest.taunt)


@admin.register(Club)
class ClubAdmin(ChangeOnlyAdmin):
    form = WordsForm
    fields = ["name", "founder"]
    readonly_fields = ["founder"]
    list_display = ["name", "founder", "is_closed"]
    search_fields = ["name"]
    view_on_site = False  # Only a club's members can see its page.

    def news_of_renaming(self, obj: Club) -> Item:
        return Item(player=obj.founder, about_club=obj, params={"renamed": "club"})


@admin.register(ClubReport)
class ClubReportAdmin(ReportAdmin):
    list_select_related = ["club__founder", "reporter"]

    @admin.display(description="Club")
    def reported(self, report: ClubReport) -> str:
        url = reverse("admin:clubs_club_change", args=[report.club_id])
        return format_html('<a href="{}">{}</a>, led by {}', url, report.club, report.club.founder)

"""The base classes of the admin's pages."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena_site.hourly.models import Arena
from arena_site.news.models import Item, Topic
from arena_site.news.publish import tell

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class ChangeOnlyAdmin(ModelAdmin):
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Allows only the listed filters, since one in the URL could spell a secret out a letter at a time."""
        is_secret = lookup.split("__")[0] == "secret" or "+" in lookup  # A hidden relation's name ends in "+".
        return not is_secret and super().lookup_allowed(lookup, value, request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Writes only what the form is for, so that nothing the game changed meanwhile is put back."""
        fields = self.saved_fields(form)
        stored = type(obj)._base_manager.filter(pk=obj.pk).values_list("pk", *fields)
        before = stored.get()
        obj.save(update_fields=fields)
        # A form can differ and change nothing: a browser sends line ends of its own.
        if stored.get() != before and (news := self.news_of_renaming(obj)) and news.player_id:
            news.topic = Topic.RENAMED
            tell([news])
        Arena.new_edition()

    def ask_first(
        self, request: HttpRequest, chosen: QuerySet[Any], question: str, warning: str
    ) -> HttpResponse | None:
        """Confirms an action that cannot be undone. It returns the page that asks, or None once that is answered."""
        if "confirmed" in request.POST:
            return None
        context = {"title": question, "warning": warning, "chosen": chosen, "action": request.POST["action"]}
        return render(request, "admin_site/ask_first.html", self.admin_site.each_context(request) | context)

    def news_of_renaming(self, obj: Any) -> Item | None:
        """Says what to tell the owner of something that has been renamed."""
        return None

    def saved_fields(self, form: Any) -> list[str]:
        return list(form.changed_data)


class ReadOnlyAdmin(ChangeOnlyAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReportAdmin(ChangeOnlyAdmin):
    """The base of the pages for players' reports. Each has a method `reported`, which shows what a report is about."""

    readonly_fields = ("reported", "note", "reporter", "made_at")
    fields = (*readonly_fields, "reviewed")
    list_display = ["made_at", "reported", "note", "reporter", "reviewed"]
    list_filter = ["reviewed"]
    ordering = ["reviewed", "-made_at"]
    actions = ["mark_reviewed"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """Keeps a reviewed report from being reopened, since its reporter may have another open by now."""
        return self.fields if obj and obj.reviewed else self.readonly_fields

    @admin.action(description="Mark as reviewed", permissions=["change"])
    def mark_reviewed(self, request: HttpRequest, reports: QuerySet[Any]) -> None:
        self.message_user(request, f"{reports.update(reviewed=True)} marked as reviewed.")

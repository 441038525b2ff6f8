from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest

from arena_site.hourly.models import Arena

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class ChangeOnlyAdmin(ModelAdmin):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Writes only what the form is for, so that nothing the game changed meanwhile is put back."""
        obj.save(update_fields=self.saved_fields(form))
        Arena.new_edition()

    def saved_fields(self, form: Any) -> list[str]:
        return list(form.changed_data)


class ReadOnlyAdmin(ChangeOnlyAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

"""The panel that sets up a webhook, for a player or for a club."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.clubs.membership import ClubRefused, locked_by_founder
from arena_site.common.absolute_urls import site_url
from arena_site.common.throttle import RateLimit, TooManyRequests
from arena_site.common.tokens import new_token
from arena_site.news.models import Delivery, Outlet
from arena_site.news.outside.hooks import url_error
from arena_site.news.outside.results import describe_last_result

_TESTS_A_MINUTE = 3
_TOKEN_LETTERS = 24


@transaction.atomic
def open_outlet(request: HttpRequest, kind: str, details: dict[str, Any] | None = None, **owner: Any) -> Outlet:
    """Opens an outlet, in place of any that the `owner` has of this kind."""
    Player.objects.lock_for_update(player_of(request).pk)
    if "club" in owner:
        locked_by_founder(player_of(request), owner["club"])
    fresh = {"token": new_token(_TOKEN_LETTERS), "site": site_url(request), "is_on": True, "failures": 0}
    untried = {"last_result": "", "last_status": None, "last_tried_at": None}
    fields = fresh | untried | (details or {})
    return Outlet.objects.update_or_create(fields, fields | {"id_base": site_url(request)}, kind=kind, **owner)[0]


class HookForm(forms.Form):
    url = forms.CharField(label=gettext_lazy("Webhook link"), max_length=300)

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        if fault := url_error(url, settings.ARENA_WEBHOOK_HOSTS):
            raise forms.ValidationError(fault)
        return url


class HookPanel:
    def __init__(self, request: HttpRequest, **owner: Any) -> None:
        self.request, self.owner, self.hosts = request, owner, settings.ARENA_WEBHOOK_HOSTS
        self.form = HookForm(request.POST if request.POST.get("action") == "hook_on" else None)
        self.hook = Outlet.objects.filter(kind=Outlet.Kind.HOOK, **owner).first()

    @property
    def host(self) -> str:
        """The rest of the webhook's URL is a password, and is never shown again."""
        return urlsplit(self.hook.url).netloc if self.hook else ""

    @property
    def last_result(self) -> str:
        return describe_last_result(self.hook) if self.hook else ""

    @property
    def is_being_tested(self) -> bool:
        return bool(self.hook and self.hook.deliveries.filter(item=None).exists())

    def act(self, action: str) -> bool:
        """Returns False if the form has to be shown again."""
        if action == "hook_on":
            if not self.form.is_valid():
                return False
            details = self.form.cleaned_data
            if not self.hook or self.hook.url != details["url"]:  # The same webhook may have asked us to wait.
                details["not_before"] = details["waits_since"] = timezone.now()
            try:
                open_outlet(self.request, Outlet.Kind.HOOK, details, **self.owner)
            except ClubRefused as error:
                messages.error(self.request, str(error))
        elif self.hook and action == "hook_off":
            self.hook.delete()
        elif self.hook and self.hook.is_on and not self.is_being_tested:
            try:
                RateLimit(self.request, "hook-test", _TESTS_A_MINUTE).take()
                Delivery.objects.create(outlet=self.hook, is_urgent=True)
            except TooManyRequests as error:
                messages.error(self.request, " ".join([_("No test was sent."), str(error)]))
        return True

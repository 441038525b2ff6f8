"""The panel that sets up a webhook, for a player or for a club."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.clubs.membership import ClubRefused
from arena_site.common.throttle import RateLimit, TooManyRequests
from arena_site.news.models import Delivery, Outlet
from arena_site.notifications.outlets import open_outlet
from arena_site.notifications.send_results import describe_last_result
from arena_site.notifications.webhooks import url_error

_TESTS_A_MINUTE = 3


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
        """Saves, removes or tests the webhook, and returns False if the form has to be shown again."""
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

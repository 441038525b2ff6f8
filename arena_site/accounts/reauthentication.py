"""Asks a player to prove who they are before a change, so that whoever finds a session open cannot take the account."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.fields import PasswordField
from allauth.core import context as allauth_context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.accounts.providers.linked_accounts import linked_providers

FRESH_SECONDS = 300

_IN_THE_SESSION = "proof"


def record_reauthentication(request: HttpRequest, is_weak: bool) -> None:
    """Notes a fresh sign-in. It is weak if the provider did not say that it had just asked who was there."""
    request.session[_IN_THE_SESSION] = {"at": time.time(), "is_weak": is_weak}


class ReauthenticationMixin(forms.Form):
    """Asks its `user` for their password or, if they have none, for a fresh sign-in at their provider."""

    user: Player

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user.has_usable_password():
            self.fields["password"] = PasswordField(label=_("Your password"), autocomplete="current-password")

    @property
    def needs_a_sign_in(self) -> bool:
        return "password" not in self.fields and not 0 <= time.time() - self._sign_in.get("at", 0) < FRESH_SECONDS

    @property
    def is_proof_weak(self) -> bool:
        return "password" not in self.fields and self._sign_in.get("is_weak", True)

    @property
    def _sign_in(self) -> dict[str, Any]:
        return dict(allauth_context.request.session.get(_IN_THE_SESSION, {}))

    @property
    def places_to_sign_in(self) -> dict[str, str]:
        return linked_providers(self.user)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("incorrect_password")
        return password

    def clean(self) -> dict[str, Any] | None:
        if self.needs_a_sign_in:
            raise forms.ValidationError(_("That did nothing, since it needs a fresh sign-in."))
        return super().clean()


class ReauthenticationForm(ReauthenticationMixin):
    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        self.user = user
        super().__init__(*args, **kwargs)

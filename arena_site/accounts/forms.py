from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.fields import PasswordField
from allauth.account.models import EmailAddress
from allauth.core import context as allauth_context
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from arena_site.accounts import arrivals
from arena_site.accounts.models import AccountClosed, Player
from arena_site.common.tags import counted


class AddEmailForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    """An address can reset the password, so whoever finds a session open must not be able to add one."""

    password = PasswordField(label="Your password", autocomplete="current-password")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("incorrect_password")
        return password

    def save(self, request: HttpRequest) -> EmailAddress:
        address = super().save(request)  # it sends mail, so no lock can be held round it
        with transaction.atomic():
            is_open = Player.objects.hold(self.user.pk)[self.user.pk].is_active
        if not is_open:
            address.delete()
            raise AccountClosed
        return address


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    """Mail goes only to an address that its owner has confirmed."""

    def clean_email(self) -> str:
        email: str = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True, user__is_active=True)
        self.users = [address.user for address in confirmed]
        return email


class DeleteAccountForm(allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        if user.is_last_operator:
            self.fields["leave_no_operator"] = forms.BooleanField(
                label="Leave the arena with no operator",
                help_text="You are its last operator. Another can then be made only by createsuperuser, on the server.",
                error_messages={"required": "Tick this to go on, or make another operator first."},
            )


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def clean(self) -> dict[str, Any]:
        if arrivals.has_had_its_accounts(allauth_context.request):
            raise forms.ValidationError(
                f"Your network has made {counted(settings.ARENA_SIGNUPS_A_DAY, 'account')} in 24 hours, "
                "which is the most. Try again tomorrow, or ask the arena's operator."
            )
        cleaned: dict[str, Any] = super().clean()
        return cleaned

    def save(self, request: HttpRequest) -> Player:
        player: Player = super().save(request)
        try:
            arrivals.note_arrival(request, player)
        except arrivals.NoRoom:
            player.delete()  # one transaction for both would hold SQLite's lock while the password is hashed
            raise
        return player

"""The arena's versions of allauth's forms, and the form that deletes an account."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.models import EmailAddress
from allauth.core import context as allauth_context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from arena_site.accounts import recent_changes, signup_limits
from arena_site.accounts.models import AccountClosed, Player, RecentChange
from arena_site.accounts.reauthentication import ReauthenticationForm, ReauthenticationMixin


class AddEmailForm(ReauthenticationMixin, allauth_forms.AddEmailForm):  # type: ignore[misc]
    """Asks for reauthentication, since an email address can reset the password."""

    def save(self, request: HttpRequest) -> EmailAddress:
        address = super().save(request)  # it sends mail, so no lock can be held round it
        try:
            recent_changes.record_if_doubtful(
                self.user, RecentChange.Kind.EMAIL, self.is_proof_weak, email_address=address
            )
        except AccountClosed:
            address.delete()
            raise
        return address


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    """Mail goes only to an address that its owner has confirmed."""

    def clean_email(self) -> str:
        email: str = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True, user__is_active=True)
        self.users = [address.user for address in confirmed]
        return email


class DeleteAccountForm(ReauthenticationForm):
    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        if user.is_last_operator:
            self.fields["leave_no_operator"] = forms.BooleanField(
                label=_("Leave the arena with no admin"),
                help_text=_("You are its last admin. Another can then be made only on the server."),
                error_messages={"required": _("Tick this to go on, or make another admin first.")},
            )


class SetPasswordForm(ReauthenticationMixin, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    def save(self) -> None:
        recent_changes.record_if_doubtful(self.user, RecentChange.Kind.PASSWORD, self.is_proof_weak)
        super().save()


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def clean(self) -> dict[str, Any]:
        signup_limits.check_signup_limit(allauth_context.request)
        cleaned: dict[str, Any] = super().clean()
        return cleaned

    def save(self, request: HttpRequest) -> Player:
        player: Player = super().save(request)
        try:
            signup_limits.record_signup(request, player)
        except signup_limits.SignupLimitReached:
            player.delete()  # one transaction for both would hold SQLite's lock while the password is hashed
            raise
        return player

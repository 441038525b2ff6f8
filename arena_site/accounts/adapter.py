import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from arena_site.accounts import blocking
from arena_site.accounts.models import Player, name_key
from arena_site.common.throttle import client_address

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That name is taken. Names that differ only in capitals count as the same.",
        "username_blacklisted": "That name is reserved. Choose another.",
        "username_blocked": blocking.REFUSAL,
        "username_password_mismatch": "That name and password do not match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = Player.normalize_username(username)
        super().clean_username(username, shallow=True)
        if blocking.WordFilter().blocks(username):
            raise self.validation_error("username_blocked")
        if not shallow and Player.objects.filter(name_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username

    def is_safe_url(self, url: str) -> bool:
        """allauth's own fails on a malformed address, and trusts every host when ALLOWED_HOSTS does."""
        return url_has_allowed_host_and_scheme(url, {self.request.get_host()})

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent: %r", error)
            messages.error(self.request, "The arena could not send mail just now. Try again later.")

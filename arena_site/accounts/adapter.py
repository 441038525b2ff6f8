"""How allauth's sign-in and mail are fitted to the arena."""

import logging
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as allauth_context
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _

from arena_site.accounts.models import FormerName, Player
from arena_site.accounts.name_validation import checked_name
from arena_site.accounts.spelling import check_spelling, name_key
from arena_site.common.language import known_language
from arena_site.common.throttle import client_ip

MINUTES_BETWEEN_LINKS = 3

logger = logging.getLogger(__name__)


def mail_was_not_sent(request: HttpRequest) -> bool:
    return "mail_not_sent" in request.__dict__


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "account_inactive": gettext_lazy(
            "An admin has banned this account. "
            "Its gladiators are withdrawn, and it has lost its clubs, entries and notifications."
        ),
        "renamed": gettext_lazy("An admin has renamed you. Sign in as %(name)s, with the same password."),
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """Checks a new name. With `shallow`, it checks only the spelling."""
        if not shallow:
            return checked_name(username)
        check_spelling(username)
        return str(Player.normalize_username(username))

    def is_safe_url(self, url: str) -> bool:
        """Allows redirects only to the request's own host.

        allauth's version fails on a malformed URL, and trusts every host when ALLOWED_HOSTS does.
        """
        return url_has_allowed_host_and_scheme(url, {self.request.get_host()})

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_ip(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Counts failures for each account. allauth's own counts them for each spelling of its name, and each Host
        header.
        """
        return name_key(credentials.get("username", ""))

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        """Tells someone who knows the password why it did not work."""
        key = name_key(credentials.get("username", ""))
        renamed = FormerName.objects.filter(name_key=key).values("player")
        for player in Player.objects.filter(Q(name_key=key, is_active=False) | Q(pk__in=renamed)):
            if player.check_password(credentials["password"]):
                code = "renamed" if player.is_active else "account_inactive"
                raise ValidationError(self.error_messages[code], code, {"name": player.username})

    def set_password(self, user: Player, password: str) -> None:
        """Saves only the password.

        allauth's version saves the whole row as the request found it, which would undo a ban or an erasure.
        """
        user.set_password(password)
        with transaction.atomic():
            Player.objects.lock_for_update(user.pk)
            user.save(update_fields=["password"])

    def get_reset_password_from_key_url(self, key: str) -> str:
        return self._site_url() + urlsplit(str(super().get_reset_password_from_key_url(key))).path

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return self._site_url() + urlsplit(str(super().get_email_confirmation_url(request, emailconfirmation))).path

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Limits how often a link is sent. allauth's own limit says nothing, and counts mail that failed."""
        key = "link-sent:" + sha256(emailconfirmation.email_address.email.encode()).hexdigest()
        if not cache.add(key, True, MINUTES_BETWEEN_LINKS * 60):
            message = _("No link was sent, since one went there in the last %(minutes)s minutes. Look for it, or wait.")
            self._not_sent(message % {"minutes": MINUTES_BETWEEN_LINKS})
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        if mail_was_not_sent(request):
            cache.delete(key)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Writes in its reader's language, whoever asked for it.

        It reports a failure without raising, since a mail server that is down must not undo a sign-up.
        """
        site = {"name": "The Arena", "domain": urlsplit(self._site_url()).netloc}
        try:
            with override(known_language(getattr(context.get("user"), "language", "")) or get_language()):
                super().send_mail(template_prefix, email, context | {"current_site": site})
        except OSError as error:
            logger.error("Mail could not be sent: %r", error)
            self._not_sent(_("The arena could not send mail just now. Try again later."))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if not (message_template == "account/messages/email_confirmation_sent.txt" and mail_was_not_sent(request)):
            super().add_message(request, level, message_template, *args, **kwargs)

    def _not_sent(self, why: str) -> None:
        allauth_context.request.mail_not_sent = True
        messages.error(allauth_context.request, why)

    def _site_url(self) -> str:
        """Returns the start of a link for a mail. It ignores the Host header's port, which anyone may choose."""
        if settings.ARENA_URL:
            return settings.ARENA_URL
        request = allauth_context.request
        host, port = split_domain_port(request.get_host())[0], request.META["SERVER_PORT"]
        is_usual = settings.ARENA_PROXIES or port == ("443" if request.is_secure() else "80")
        return f"{request.scheme}://{host}{'' if is_usual else f':{port}'}"

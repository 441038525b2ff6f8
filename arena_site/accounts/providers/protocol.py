"""allauth's two providers, changed where real services or the standards differ from what it does."""

from hashlib import sha256
from string import punctuation
from typing import Any
from urllib.parse import quote, urlsplit

from allauth.socialaccount import app_settings
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.http import HttpRequest

from arena_site.accounts.providers.linked_accounts import issuer_prefix
from arena_site.common.absolute_urls import absolute_url

# The standard has a provider URL-decode a client's id and secret, and not all do. So only these are encoded.
_SENT_AS_THEY_ARE = "".join(sorted(set(punctuation) - set("%+")))


class PublicCallbackUrlMixin:
    """Uses the arena's public URL for the callback, since that is the one that the provider knows."""

    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return absolute_url(request, urlsplit(super().get_callback_url(request, app)).path)  # type: ignore[misc]


class DiscordAdapter(PublicCallbackUrlMixin, DiscordOAuth2Adapter):  # type: ignore[misc]
    pass


class Discord(DiscordProvider):  # type: ignore[misc]
    oauth2_adapter_class = DiscordAdapter


class OpenIDAdapter(PublicCallbackUrlMixin, OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    @property
    def basic_auth(self) -> bool:
        """A provider that lists no way of sending the secret takes HTTP Basic, by the standard."""
        if self.get_provider().token_auth_method or self.openid_config.get("token_endpoint_auth_methods_supported"):
            return bool(super().basic_auth)
        return True

    def get_client(self, request: HttpRequest, app: Any) -> Any:
        client = super().get_client(request, app)
        # Only the callback encodes these, since the redirect to the provider puts the client id in a query string.
        if client.basic_auth and "code" in request.GET:
            client.consumer_key = quote(client.consumer_key, _SENT_AS_THEY_ARE.replace(":", ""))
            client.consumer_secret = quote(client.consumer_secret, _SENT_AS_THEY_ARE)
        return client


class OpenID(OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = OpenIDAdapter

    def extract_uid(self, data: dict[str, Any]) -> str:
        """A `sub` may have 255 characters. One that its column has no room for is stored as a digest."""
        sub = super().extract_uid(data)
        if "id_token" in data and str(data["id_token"].get("sub")) != sub:
            raise OAuth2Error("The id token and the userinfo have different subs.")
        if not sub or not sub.isprintable() or data["userinfo"].get("sub") is None:
            raise OAuth2Error("The sub is empty, or is not text.")
        mark = issuer_prefix(self.sub_id)
        if len(mark + sub) > app_settings.UID_MAX_LENGTH:
            return f"{mark}sha256:{sha256(sub.encode()).hexdigest()}"
        return f"{mark}{sub}"

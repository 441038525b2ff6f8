"""The settings that follow from a public URL, a mail server and the sign-in providers."""

from typing import Any

import environ

from arena_site import environment as env

_YEAR = 365 * 86400
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def url_settings() -> dict[str, Any]:
    public, proxies = env.public_url(), env.number("ARENA_PROXIES", 0, 0, 10)
    hosts = ["localhost", "127.0.0.1", "[::1]", *env.text("ARENA_ALLOWED_HOSTS").replace(",", " ").split()]
    found: dict[str, Any] = {"ARENA_PROXIES": proxies, "ALLOWED_HOSTS": hosts, "ARENA_URL": "", "ARENA_OWN_NAMES": []}
    if own_names := env.text("ARENA_OWN_NAMES").split():
        # `serve` sets these names, and any IP address is then accepted too. ALLOWED_HOSTS has no pattern for that, so
        # the `known_hosts_only` middleware checks the host.
        found |= {"ARENA_OWN_NAMES": [*hosts, *own_names], "ALLOWED_HOSTS": ["*"]}
    if public is None:
        return found
    hosts.append(f"[{public.hostname}]" if ":" in str(public.hostname) else str(public.hostname))
    found["ARENA_URL"] = f"{public.scheme}://{public.netloc}"
    found["CSRF_TRUSTED_ORIGINS"] = [found["ARENA_URL"]]
    if public.scheme == "http":
        return found
    if not proxies:
        raise env.BadSetting("ARENA_PROXIES", "An https ARENA_URL needs a proxy in front. Say how many: usually 1.")
    preload = env.flag("ARENA_HSTS_PRELOAD", False)
    subdomains = env.flag("ARENA_HSTS_SUBDOMAINS", preload)
    if preload and not subdomains:
        raise env.BadSetting("ARENA_HSTS_PRELOAD", "Browsers' preload list takes a host only with its subdomains.")
    hsts_checks = {"security.W005": subdomains, "security.W021": preload}
    return found | {
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_REDIRECT_EXEMPT": ["^healthz$"],
        "SECURE_HSTS_SECONDS": _YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": subdomains,
        "SECURE_HSTS_PRELOAD": preload,
        # Django warns when either is off, but that is the operator's choice.
        "SILENCED_SYSTEM_CHECKS": [check for check, is_on in hsts_checks.items() if not is_on],
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
    }


def provider_settings() -> dict[str, Any]:
    """Configures allauth to ask each provider for a name and an id, and never for an email address."""
    names: dict[str, str] = {}
    # allauth reads these once, whether or not the provider is on.
    providers: dict[str, dict[str, Any]] = {
        "discord": {"provider_class": "arena_site.accounts.providers.protocol.Discord"},
        "openid_connect": {"provider_class": "arena_site.accounts.providers.protocol.OpenID"},
    }
    if client := _client("ARENA_DISCORD"):
        names["discord"] = "Discord"
        providers["discord"]["APPS"] = [client | {"settings": {"scope": ["identify"]}}]
    method = env.text("ARENA_OIDC_AUTH_METHOD") and env.choice("ARENA_OIDC_AUTH_METHOD", ("basic", "post"))
    issuer = env.url("ARENA_OIDC_URL", ("https", "http"), "https://login.example.org/realms/office")
    client = _client("ARENA_OIDC")
    if bool(issuer) != bool(client):
        missing = "ARENA_OIDC_CLIENT_ID" if issuer else "ARENA_OIDC_URL"
        raise env.BadSetting(missing, "OpenID Connect needs the issuer's URL, a client id and a client secret.")
    if issuer and client:
        if issuer.scheme == "http" and issuer.hostname not in _LOOPBACK:
            raise env.BadSetting("ARENA_OIDC_URL", "It must be https, or anyone on the way could sign in as anyone.")
        server_url = issuer.geturl().removesuffix("/.well-known/openid-configuration").rstrip("/")
        own = {"server_url": server_url, "scope": ["openid", "profile"], "oauth_pkce_enabled": True}
        if method:
            own["token_auth_method"] = f"client_secret_{method}"
        names["oidc"] = env.text("ARENA_OIDC_NAME") or str(issuer.hostname)
        providers["openid_connect"]["APPS"] = [client | {"provider_id": "oidc", "name": names["oidc"], "settings": own}]
    return {"ARENA_PROVIDERS": names, "SOCIALACCOUNT_PROVIDERS": providers}


def _client(prefix: str) -> dict[str, Any]:
    client_id, secret = env.text(f"{prefix}_CLIENT_ID"), env.text(f"{prefix}_CLIENT_SECRET")
    if bool(client_id) != bool(secret):
        given, missing = ("ID", "SECRET") if client_id else ("SECRET", "ID")
        raise env.BadSetting(f"{prefix}_CLIENT_{missing}", f"It is needed with {prefix}_CLIENT_{given}.")
    return {"client_id": client_id, "secret": secret} if client_id else {}


def mail_settings() -> dict[str, Any]:
    server = env.url("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
    found: dict[str, Any] = {
        "ARENA_SENDS_MAIL": bool(server),
        "ACCOUNT_SIGNUP_FIELDS": ["username*", *(["email"] if server else []), "password1*", "password2*"],
        "ACCOUNT_EMAIL_VERIFICATION": "optional" if server else "none",
    }
    if server is None:
        return found
    public = env.public_url()
    sender = env.text("ARENA_EMAIL_FROM") or f"The Arena <arena@{public.hostname if public else 'localhost'}>"
    if "@" not in sender:
        raise env.BadSetting("ARENA_EMAIL_FROM", "It should look like arena@example.org")
    connection = environ.Env.email_url_config(env.text("EMAIL_URL"))
    return found | dict(connection) | {"DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 10}

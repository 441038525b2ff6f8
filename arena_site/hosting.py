"""The settings that follow from a public address and a mail server."""

from typing import Any

import environ

from arena_site import environment as env

_YEAR = 365 * 86400


def address_settings() -> dict[str, Any]:
    public, proxies = env.public_url(), env.number("ARENA_PROXIES", 0, 0, 10)
    hosts = ["localhost", "127.0.0.1", "[::1]", *env.text("ARENA_ALLOWED_HOSTS").replace(",", " ").split()]
    found: dict[str, Any] = {"ARENA_PROXIES": proxies, "ALLOWED_HOSTS": hosts, "ARENA_URL": "", "ARENA_OWN_NAMES": []}
    if own_names := env.text("ARENA_OWN_NAMES").split():
        # From `serve`, which then takes any IP address too. Django has no pattern for that, so a middleware judges.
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
    return found | {
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_REDIRECT_EXEMPT": ["^healthz$"],
        "SECURE_HSTS_SECONDS": _YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": subdomains,
        "SECURE_HSTS_PRELOAD": preload,
        # Django warns when either is off, but that is the operator's choice.
        "SILENCED_SYSTEM_CHECKS": ["security.W005"] * (not subdomains) + ["security.W021"] * (not preload),
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
    }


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

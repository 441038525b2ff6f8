"""One settings file, read from the environment. docs/hosting.md lists every variable."""

from pathlib import Path
from typing import Any

from arena_site import deployment_settings, settings_file
from arena_site import environment as env
from combat.rules.nights import HOURS_A_DAY, USUAL_HOUR
from combat.rules.versions import LATEST

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

settings_file.load()
ARENA_DATA_DIR = env.data_folder()
ARENA_HOUR_SECONDS = env.number("ARENA_HOUR_SECONDS", 3600, 1, 7 * 86400)
ARENA_HOUSE = env.flag("ARENA_HOUSE", True)
ARENA_RULES = env.number("ARENA_RULES", LATEST.number, 1, LATEST.number) if env.text("ARENA_RULES") else None
ARENA_FIGHT_NIGHT = env.number("ARENA_FIGHT_NIGHT", USUAL_HOUR, 0, HOURS_A_DAY - 1)
ARENA_BATTLES_PER_HOUR = env.number("ARENA_BATTLES_PER_HOUR", 100, 5, 2000)
ARENA_SIGNUPS = env.choice("ARENA_SIGNUPS", ("open", "invite", "closed"))
ARENA_SIGNUPS_A_DAY = env.number("ARENA_SIGNUPS_A_DAY", 10, 1, 100_000)
ARENA_WEBHOOK_HOSTS = env.hosts("ARENA_WEBHOOK_HOSTS", ["discord.com", "hooks.slack.com"])
ARENA_PUSH_HOSTS = env.hosts(
    "ARENA_PUSH_HOSTS",
    [
        "fcm.googleapis.com",
        "jmt17.google.com",  # Chromium's channels other than the stable one
        "updates.push.services.mozilla.com",
        "*.push.apple.com",
        "*.notify.windows.com",
    ],
    wildcards=True,
)
ARENA_BACKUPS = env.number("ARENA_BACKUPS", 7, 0, 1000)
ARENA_BACKUP_DIR = Path(env.text("ARENA_BACKUP_DIR") or ARENA_DATA_DIR / "backups").expanduser().absolute()
# `serve` sets these two.
ARENA_WEB_THREADS = env.number("ARENA_WEB_THREADS", 32, 1, 32)
ARENA_IS_DEMO = bool(env.text("ARENA_IS_DEMO"))
ARENA_COOKIE_PREFIX = "demo_" if ARENA_IS_DEMO else ""  # a cookie goes to every port of its host

DEBUG = env.flag("ARENA_DEBUG", False)
SECRET_KEY = env.secret_key(ARENA_DATA_DIR)

_HOSTING = (
    deployment_settings.url_settings() | deployment_settings.mail_settings() | deployment_settings.provider_settings()
)
globals().update(_HOSTING)
ARENA_URL: str = _HOSTING["ARENA_URL"]
ARENA_OWN_NAMES: list[str] = _HOSTING["ARENA_OWN_NAMES"]
ARENA_PROXIES: int = _HOSTING["ARENA_PROXIES"]
ARENA_SENDS_MAIL: bool = _HOSTING["ARENA_SENDS_MAIL"]
ARENA_PROVIDERS: dict[str, str] = _HOSTING["ARENA_PROVIDERS"]
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = _HOSTING["SOCIALACCOUNT_PROVIDERS"]

INSTALLED_APPS = [
    "arena_site.launcher",
    "arena_site.backups",
    "arena_site.notifications",
    "arena_site.news",
    "arena_site.laurels",
    "arena_site.lessons",
    "arena_site.gauntlet",
    "arena_site.contests",
    "arena_site.fight_night",
    "arena_site.clubs",
    "arena_site.workshop",
    "arena_site.hourly",
    "titles",
    "combat",
    "gladiators",
    "arena_site.languages",
    "arena_site.accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "arena_site.admin_site",  # last, since it removes admin pages that others add
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # first, since the page cache and every error page ask it
    "arena_site.serving.headers.protective_headers",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "arena_site.languages.middleware.LanguageMiddleware",  # before the page cache, which is keyed by its choice
    "arena_site.serving.hosts.known_hosts_only",
    "arena_site.serving.robots.private_pages_unlisted",
    "arena_site.serving.page_cache.PageCacheMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "arena_site.serving.errors.RefusalMiddleware",
    "arena_site.api.middleware.head_as_get",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "arena_site.accounts.sessions.renew_sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "arena_site.serving.errors.throttle_requests",
    "arena_site.languages.middleware.players_own_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "arena_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "arena_site.hourly.status.arena_status",
                "arena_site.news.context_processors.badge",
            ],
            "libraries": {"admin_site": "arena_site.admin_site.tags"},
            "builtins": [
                "django.templatetags.static",
                "django.templatetags.cache",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.contrib.humanize.templatetags.humanize",
                "arena_site.common.tags",
                "arena_site.common.time_tags",
                "gladiators.tags",
                "titles.tags",
                "arena_site.workshop.tags",
                "arena_site.fight_night.tags",
                "arena_site.contests.tags",
                "arena_site.gauntlet.tags",
            ],
        },
    }
]

DATABASES = {"default": env.database(ARENA_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES: dict[str, dict[str, Any]] = {
    "default": env.cache("default", 10_000),
    # Fragments have their own cache, or they would evict the rate limits' counts. Under DEBUG they are not cached, so
    # that an edited template shows at once.
    "template_fragments": {
        "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 500},
    },
}

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"  # This is the language of commands and logs, and of any string that a catalog lacks.
LOCALE_PATHS = [_PACKAGE / "languages/locale"]
LANGUAGES = env.languages(LOCALE_PATHS[0])
ARENA_LANGUAGE = env.choice("ARENA_LANGUAGE", tuple(dict(LANGUAGES)))
LANGUAGE_COOKIE_NAME = f"{ARENA_COOKIE_PREFIX}language"
FORMAT_MODULE_PATH = ["arena_site.formats"]

STATIC_URL = "/static/"
STATIC_ROOT = ARENA_DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "arena_site.serving.static_storage.StaticStorage"}}
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "arena_site.clubs.signup.AccountAdapter"
ACCOUNT_SIGNUP_REDIRECT_URL = "builder"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_FORMS = {
    "add_email": "arena_site.accounts.forms.AddEmailForm",
    "signup": "arena_site.accounts.forms.SignupForm",
    "reset_password": "arena_site.accounts.forms.ResetPasswordForm",
    "set_password": "arena_site.accounts.forms.SetPasswordForm",
}
ACCOUNT_PREVENT_ENUMERATION = "strict"  # anyone may claim an email address, and it is theirs who confirms it
ACCOUNT_RATE_LIMITS = {
    "confirm_email": None,  # The adapter's `send_confirmation_mail` applies this limit itself.
    "login": None,  # an office shares one IP address, so only failures count
    "signup": "100/m/ip",
}
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "The Arena: "
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_BLACKLIST = ["house", "thehouse", "the-house", "the_house", "arena", "operator", "admin"]
SOCIALACCOUNT_ADAPTER = "arena_site.accounts.providers.adapter.ProviderAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = SOCIALACCOUNT_EMAIL_AUTHENTICATION = SOCIALACCOUNT_STORE_TOKENS = False

CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "POST", "OPTIONS"]
CORS_ALLOW_HEADERS = ["accept", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]

SESSION_ENGINE = "arena_site.accounts.sessions"
SESSION_COOKIE_NAME = f"{ARENA_COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{ARENA_COOKIE_PREFIX}csrftoken"
MESSAGE_STORAGE = "arena_site.common.cookies.MessageCookie"
CSRF_FAILURE_VIEW = "arena_site.serving.errors.csrf_failure"

CELERY_BROKER_URL, CELERY_BROKER_TRANSPORT, CELERY_BROKER_TRANSPORT_OPTIONS = env.broker(ARENA_DATA_DIR)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# The database says what is due, so beat needs no file of its own.
CELERY_BEAT_SCHEDULER = "arena_site.launcher.beat:Scheduler"
CELERY_BEAT_MAX_LOOP_INTERVAL = 5

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {message}", "datefmt": "%Y-%m-%dT%H:%M:%SZ", "style": "{"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "arena_site": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
    },
}

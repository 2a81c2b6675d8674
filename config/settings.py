"""Django settings: safe by default, and read from the environment. See docs/settings.md."""

import pkgutil
import secrets
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from games import modes, training
from games.engine.replay.document import MAX_REPLAY_BYTES
from games.infra import keyfiles

from . import environment as env
from .database import database_settings
from .waits import Waits

try:
    DATA_DIR = Path(env.text("DUCHESS_DATA_DIR") or platformdirs.user_data_dir("duchess-race"))
    DATA_DIR = DATA_DIR.expanduser().resolve()
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
# RuntimeError means the user has no home directory
except (OSError, RuntimeError) as error:
    raise ImproperlyConfigured(
        f"Cannot use the data directory: {error}. Set DUCHESS_DATA_DIR to one that you can write."
    ) from None

SECRET_KEY_FILE = DATA_DIR / "secret.key"
SIGNING_KEY_FILE = DATA_DIR / "signing-key.pem"
SECRET_KEY = env.secret("DUCHESS_SECRET_KEY") or (
    keyfiles.read_or_create(SECRET_KEY_FILE, lambda: secrets.token_urlsafe(50).encode())
    .decode()
    .strip()
)

DEBUG = env.flag("DUCHESS_DEBUG", False)

SITE_NAME = env.label("DUCHESS_SITE_NAME", "Duchess Race", max_length=40)
BY_INVITATION = env.choice("DUCHESS_SIGN_UP", "open", ["open", "invited"]) == "invited"
IS_SIGN_UP_SET = bool(env.text("DUCHESS_SIGN_UP"))

# Where players reach the site, if a proxy stands in front of it.
PUBLIC_URL = env.origin("DUCHESS_PUBLIC_URL")
# Where others on this network reach it. `duchess serve --host` works this out.
NETWORK_URL = env.text("DUCHESS_NETWORK_URL").rstrip("/")
if NETWORK_URL and "://" not in NETWORK_URL:
    NETWORK_URL = f"http://{NETWORK_URL}"

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_NAMES, *env.host_names("DUCHESS_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS += env.host_names("DUCHESS_PUBLIC_URL")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # these are requested without the proxy
    SECURE_HSTS_SECONDS = env.count("DUCHESS_HSTS_SECONDS", 365 * 24 * 60 * 60)
    # These two affect every other site under the same domain, so they are off by default.
    SECURE_HSTS_PRELOAD = env.flag("DUCHESS_HSTS_PRELOAD", False)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD or env.flag(
        "DUCHESS_HSTS_SUBDOMAINS", False
    )
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The proxies whose X-Forwarded-For and X-Forwarded-Proto headers are trusted.
TRUSTED_PROXIES = env.networks("DUCHESS_TRUSTED_PROXIES", default=["127.0.0.0/8", "::1"])

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    *(["servestatic"] if DEBUG else []),
    "corsheaders",
    "django_tasks_db",  # even when unused, so that every database and backup has the same tables
    "drf_spectacular",
    "drf_spectacular_sidecar",
    # Apps are listed in the order in which their locks are taken, since their receivers run in it.
    "games.competitions.clubs",
    "games.competitions.seasons",
    "games.competitions.tournaments",
    *(f"games.modes.{mode.name}" for mode in pkgutil.iter_modules(modes.__path__)),
    *(f"games.training.{app.name}" for app in pkgutil.iter_modules(training.__path__)),
    "games.invitations",
    "games",
    "api",
    "frontend",
]

MIDDLEWARE = [
    "corsheaders.middleware.CorsMiddleware",
    "config.middleware.remember_address",
    "config.middleware.ExplainUntrustedProxy",
    "django.middleware.security.SecurityMiddleware",
    "frontend.middleware.CompressPages",
    "frontend.middleware.ContentSecurityPolicy",
    *(["servestatic.middleware.ServeStaticMiddleware"] if DEBUG else []),
    "games.accounts.sessions.LastingSessionMiddleware",
    "frontend.middleware.TidyLinks",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.language.UserLocaleMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.banned.ShowBans",
    "config.strangers.TurnAwayStrangers",
    "config.race_visibility.HideRestrictedRaces",
    "config.middleware.one_view_at_a_time",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

WAITS = Waits()

DATABASES = {"default": database_settings(env.text("DATABASE_URL"), DATA_DIR, WAITS.database_lock)}
# These caches are per worker. There are two, so that replays cannot evict players' records.
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "records")
}

REDIS_URL = env.text("REDIS_URL")
if REDIS_URL and urlsplit(REDIS_URL).scheme not in ("redis", "rediss", "unix"):
    raise ImproperlyConfigured("REDIS_URL must begin with redis://, rediss:// or unix://.")

POOL_SIZE = env.count("DUCHESS_POOL_SIZE", 40)
ANALYSE_EVERY_RACE = env.choice("DUCHESS_ANALYSE", "asked", ["all", "asked"]) == "all"
USE_TASK_QUEUE = env.flag("DUCHESS_TASK_QUEUE", False)
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
ANALYSE_WHEN_IDLE = True  # the tests leave no core idle, and turn this off
LIMITS = env.flag("DUCHESS_LIMITS", True)
METRICS_TOKEN = env.secret("DUCHESS_METRICS_TOKEN").strip()  # a header cannot end in a space

AUTH_USER_MODEL = "games.User"
AUTHENTICATION_BACKENDS = ["games.accounts.signin.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "games.accounts.passwords.ResetOnChange"},
]
LOGIN_URL = "sign-in"
# Cookies are shared by all of a host's ports, so each site names its own after its secret.
SESSION_COOKIE_NAME = f"duchess_{sha256(f'cookie:{SECRET_KEY}'.encode()).hexdigest()[:8]}"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # the cookie is a guest's only credential
CSRF_FAILURE_VIEW = "frontend.views.errors.csrf_failure"

DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REPLAY_BYTES  # api.common.gate allows other bodies far less

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.common.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["api.common.permissions.CanPlay"],
    "DEFAULT_PARSER_CLASSES": ["api.common.codec.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["api.common.codec.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.common.codec.IgnoreContentHeaders",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "api.common.problems.handle_exception",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Duchess Race",
    "DESCRIPTION": "Race the same deal of Duchess solitaire. Send JSON, with "
    "`Authorization: Bearer TOKEN`. Ignore fields, codes and messages that you do not know.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "AUTHENTICATION_WHITELIST": ["api.common.authentication.BearerAuthentication"],
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": ["api.schemas.openapi.add_errors_and_examples"],
}

# Any page may call the API with a token. Credentials stay off, so no cookie is ever honoured.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/v1/|oauth/(token|revoke)$|\.well-known/oauth-)"
CORS_ALLOW_HEADERS = [
    "authorization",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "page-language",
]
CORS_EXPOSE_HEADERS = ["etag", "idempotent-replayed", "ignored-fields", "retry-after"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            # Not a context processor, since error pages and shells are rendered with no request.
            "builtins": ["frontend.templatetags.branding"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "frontend.assets.VersionedStorage"},
}
# Only while debugging, so that an edited file needs no restart.
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0

TIME_ZONE = "UTC"

# docs/languages.md shows how to add one. Each is listed by its own name for itself.
LANGUAGES = [("en", "English"), ("es", "Español"), ("de", "Deutsch"), ("fr", "Français")]
LANGUAGE_CODE = "en"
LOCALE_PATHS = [Path(__file__).parent / "locale"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE

_LOG_LEVELS = ["debug", "info", "warning", "warn", "error", "critical"]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"class": "config.logs.JsonFormatter"}},
    "filters": {"no_refusals": {"()": "config.logs.NoRefusals"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "games": {"level": env.choice("DUCHESS_LOG_LEVEL", "info", _LOG_LEVELS).upper()},
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["no_refusals"]},
        # A bad request is the client's fault, so it needs no traceback in the log.
        "django.security": {"level": "CRITICAL"},
    },
}

"""Serves the shop's admin on loopback, under any Django from 2.2 on, and prints its address."""

import secrets
import signal
import sys
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application


def configure(database: Path, scripts: str) -> None:
    contrib = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
    processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]
    templates = {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
    settings.configure(
        DEBUG=True,
        USE_TZ=False,
        LOGGING_CONFIG=None,
        SECRET_KEY=secrets.token_hex(),
        ROOT_URLCONF="shop.stage",
        STATIC_URL="/static/",
        STATICFILES_DIRS=[("bench", scripts)],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(database)}},
        INSTALLED_APPS=[f"django.contrib.{app}" for app in contrib] + ["shop"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "shop.stage.staged",
        ],
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        TEMPLATES=[{**templates, "OPTIONS": {"context_processors": processors}}],
    )
    django.setup()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        configure(Path(folder, "db.sqlite3"), sys.argv[1])
        # Models can be imported only once Django is set up.
        from shop.seed import seed

        call_command("migrate", run_syncdb=True, verbosity=0)
        seed()
        server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
        server.set_app(StaticFilesHandler(get_wsgi_application()))
        print(f"http://127.0.0.1:{server.server_port}/admin/", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    main()

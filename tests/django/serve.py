"""Serves the admin on loopback until it is stopped. scripts/django-admin runs this."""

import argparse
import secrets
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application


def configure(database: Path) -> None:
    contrib = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
    context_processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]
    settings.configure(
        DEBUG=True,
        SECRET_KEY=secrets.token_hex(),
        ROOT_URLCONF="library.urls",
        STATIC_URL="static/",
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        INSTALLED_APPS=[f"django.contrib.{app}" for app in contrib] + ["library"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": context_processors},
            }
        ],
    )
    django.setup()


def announce(port: int) -> None:
    print(f"http://127.0.0.1:{port}/admin/", flush=True)


def serve(database: Path, port: int) -> None:
    fresh = not database.exists()
    configure(database)
    if fresh:
        # Models can be imported only once Django is set up.
        from library.seed import seed

        call_command("migrate", run_syncdb=True, verbosity=0)
        seed()
    run("127.0.0.1", port, StaticFilesHandler(get_wsgi_application()), threading=True, on_bind=announce)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="default: any free one")
    parser.add_argument("--database", type=Path, help="an SQLite file, seeded if it is new; default: a temporary one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            serve(options.database or Path(folder, "db.sqlite3"), options.port)
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main()

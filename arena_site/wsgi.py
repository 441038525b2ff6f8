"""The WSGI application, for other web servers."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")
os.environ["ARENA_IS_WEB"] = "1"  # This makes the web process's threads share a pool of PostgreSQL connections.
application = get_wsgi_application()

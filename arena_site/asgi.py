"""The ASGI application, which `serve` runs."""

from arena_site import wsgi
from arena_site.serving.asgi_adapter import gateway

application = gateway(wsgi.application)

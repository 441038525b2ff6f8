"""The ASGI application, which `serve` runs."""

from arena_site import wsgi
from arena_site.serving.gateway import gateway

application = gateway(wsgi.application)

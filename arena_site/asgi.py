"""What `serve` runs."""

from arena_site import wsgi
from arena_site.common.gateway import gateway

application = gateway(wsgi.application)

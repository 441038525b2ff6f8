"""What `serve` runs."""

import gc
from importlib import import_module

from django.conf import settings

from arena_site import wsgi
from arena_site.common.gateway import gateway

application = gateway(wsgi.application)

# A full collection stops every thread, and would spend nearly all its time on code that is never freed.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()

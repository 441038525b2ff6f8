import os
import sys

from django.core.wsgi import get_wsgi_application

from arena_site.common.bodies import measuring_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")
os.environ["ARENA_IS_WEB"] = "1"  # its threads share a pool of connections
# A quick page gives up the interpreter at every query. Behind a slow one, it would wait the usual 5 ms each time.
sys.setswitchinterval(0.00005)
application = measuring_bodies(get_wsgi_application())

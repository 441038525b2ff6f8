import os

from django.core.wsgi import get_wsgi_application

from arena_site.common.bodies import measuring_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")
application = measuring_bodies(get_wsgi_application())

"""Runs Celery, and again whenever it is killed. Forking after the imports spares each start a second or more."""

import os

import celery.apps.worker
import celery.bin.celery  # noqa: F401
import django
from celery.__main__ import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "arena_site.settings"
    django.setup()
    import arena_site.hourly.running.runner  # noqa: F401

    while child := os.fork():
        os.waitpid(child, 0)
    from arena_site.celery import app

    app.send_task("arena.tick")  # in place of the one that the last worker died with
    main()

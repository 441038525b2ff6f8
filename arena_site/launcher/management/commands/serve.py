import errno
import ipaddress
import os
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection

import arena_site
from arena_site.common.commands import DatabaseCommand, whole_number
from arena_site.launcher.supervisor import Child, supervise
from combat.models import Hour

DEMO_HOURS = 72
DEMO_HOUR_SECONDS = 60

_CELERY = (sys.executable, "-m", "celery", "--quiet", "--app", "arena_site.celery")
_WORKER = (*_CELERY, "worker", "--pool", "solo", "--without-gossip", "--without-mingle", "--without-heartbeat")


class Command(DatabaseCommand):
    help = "Migrates, then runs the web server, a Celery worker and Celery beat until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine alone")
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="a separate arena with history and a one-minute hour")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        address = _free_address(host, port)
        if options["demo"] and not os.environ.get("ARENA_IS_DEMO"):
            _restart_as_demo(host, port)
        call_command("migrate", verbosity=0)
        if options["demo"] and not Hour.objects.exists():
            self.stdout.write("Playing three days of history for the demo.")
            call_command("simulate", str(DEMO_HOURS), entries_per_day=12)
        call_command("collectstatic", interactive=False, verbosity=0)
        connection.close()

        environment = _environment(host, address)
        web = [sys.executable, "-m", "granian", "--interface", "wsgi", "--blocking-threads", "4", "--no-ws"]
        web += ["--log-level", "error", "--workers-kill-timeout", "3", "--host", str(address), "--port", str(port)]
        children = [
            Child("web server", [*web, "arena_site.wsgi:application"], environment),
            Child("worker", _WORKER, environment),
            Child("beat", (*_CELERY, "beat"), environment),
        ]
        self.announced = False
        supervise(children, lambda: self._announce_once_listening(address, port))
        self.stdout.write("The Arena has stopped.")

    def _announce_once_listening(self, address: ipaddress.IPv4Address | ipaddress.IPv6Address, port: int) -> None:
        if self.announced:
            return
        host = str(address) if not address.is_unspecified else "::1" if address.version == 6 else "127.0.0.1"
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            return
        self.announced = True
        shown = f"[{host}]" if address.version == 6 else host
        self.stdout.write(f"The Arena is open at http://{shown}:{port}/ (Ctrl-C stops it)")
        self.stdout.write(f"Its data folder is {settings.ARENA_DATA_DIR}")
        self.stdout.flush()


def _free_address(host: str, port: int) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """Granian shares a port with another Granian rather than fail, so the port is tried here first."""
    try:
        family, _, _, _, place = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(place, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what uses it, or pick another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from None
    return ipaddress.ip_address(place[0])


def _environment(host: str, address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> dict[str, str]:
    environment = _importing_this_code()
    # BLAS threads only slow the small sums of exact odds.
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")
    if not (environment.get("ARENA_URL") or environment.get("ARENA_ALLOWED_HOSTS")):
        environment["ARENA_ALLOWED_HOSTS"] = f"{host},{address}" if address.is_loopback else "*"
    return environment


def _importing_this_code() -> dict[str, str]:
    """A checkout is on no path of its own."""
    root = Path(arena_site.__file__).parent.parent
    paths = [str(root)] if (root / "manage.py").exists() else []
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, [*paths, os.environ.get("PYTHONPATH")]))}


def _restart_as_demo(host: str, port: int) -> NoReturn:
    """Settings are read once, so the demo's take a new process. It never touches the real database or broker."""
    environment = {
        name: value for name, value in _importing_this_code().items() if name not in ("DATABASE_URL", "REDIS_URL")
    }
    environment |= {
        "ARENA_IS_DEMO": "1",
        "ARENA_DATA_DIR": str(settings.ARENA_DATA_DIR / "demo"),
        "ARENA_HOUR_SECONDS": str(DEMO_HOUR_SECONDS),
    }
    arguments = ["serve", "--demo", "--host", host, "--port", str(port)]
    os.execve(sys.executable, [sys.executable, "-m", "arena_site", *arguments], environment)

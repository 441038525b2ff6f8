"""Where the web server listens, which hosts it answers to, and how many requests it has room for."""

import errno
import ipaddress
import os
import resource
import socket
from contextlib import suppress

from django.conf import settings
from django.core.management.base import CommandError

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_FILES_WANTED = 4096
_FILES_AT_REST = 32
_FILES_A_THREAD = 3  # SQLite's database and its log, and a file being served
_MOST_CONNECTIONS = 1024


def ip_if_port_is_free(host: str, port: int) -> Address:
    """Checks that the port is free, since Granian shares a port with another Granian rather than fail."""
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


def hosts_to_accept(host: str, address: Address) -> dict[str, str]:
    """Returns the environment variables that limit the host names.

    Any other name could be a stranger's, pointed at a private network (DNS rebinding).
    """
    if os.environ.get("ARENA_URL") or os.environ.get("ARENA_ALLOWED_HOSTS"):
        return {}
    if address.is_loopback:
        return {"ARENA_ALLOWED_HOSTS": f"{host},{address}"}
    if settings.ARENA_SENDS_MAIL:
        # Otherwise a forged Host header would choose where a password reset link leads.
        raise CommandError("An arena that sends mail must know its own address. Set ARENA_URL.")
    name = socket.gethostname()
    short = name.partition(".")[0]
    return {"ARENA_OWN_NAMES": f"{host} {name} {short} {short}.local {socket.getfqdn(name)}"}


def room_for_requests() -> tuple[int, int]:
    """The threads and connections that a web process can have without running out of open files.

    It first raises the limit that child processes inherit, as far as the system lets it.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
    if soft != resource.RLIM_INFINITY and soft < files:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    threads = min(files // 10, settings.ARENA_WEB_THREADS)
    return threads, min(files - _FILES_AT_REST - _FILES_A_THREAD * threads, _MOST_CONNECTIONS)

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

import arena_site
from arena_site.backups.lost_database import refuse_an_empty_arena
from arena_site.common.commands import DatabaseCommand, whole_number
from arena_site.common.process_locks import arena_running, one_start_at_a_time
from arena_site.environment import redis_url
from arena_site.hourly.models import Arena
from arena_site.hourly.status import ArenaStatus
from arena_site.launcher import demo, processes
from arena_site.launcher.supervisor import Plan, become_the_supervisor
from arena_site.launcher.web_server import hosts_to_accept, ip_if_port_is_free, room_for_requests
from combat.models import Hour
from combat.rules.versions import LATEST


class Command(DatabaseCommand):
    help = "Migrates, then runs the web server, a Celery worker and Celery beat until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine alone")
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="a separate arena with history and a one-minute hour")
        parser.add_argument("--workers", type=whole_number(1, 64), default=1, help="web processes; default: 1")
        parser.add_argument(
            "--only", choices=("web", "worker", "beat"), help="run one part, for an arena on several machines"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        only = options["only"]
        if only and options["demo"]:
            raise CommandError("The demo runs all its parts together. Leave out --only.")
        environment = _importing_this_code()
        # BLAS threads only slow the small sums of exact odds.
        environment.setdefault("OPENBLAS_NUM_THREADS", "1")
        background = {"worker": processes.WORKER, "beat": processes.BEAT}
        if only in background:
            plan = Plan({only: background[only]}, f"Running the {only} (Ctrl-C stops it)")
            with arena_running():
                become_the_supervisor(plan, environment)
        self._serve_pages({} if only else background, environment, options)

    def _serve_pages(
        self, others: Mapping[str, Sequence[str]], environment: dict[str, str], options: dict[str, Any]
    ) -> NoReturn:
        host, port, workers = options["host"], options["port"], options["workers"]
        ip = ip_if_port_is_free(host, port)
        if options["demo"] and not os.environ.get("ARENA_IS_DEMO"):
            _restart_as_demo(host, port, workers)
        if workers > 1 and not redis_url():
            self.stderr.write("Without REDIS_URL, each web process keeps its own cache and its own rate limits.")
        with arena_running():
            examples = self._set_up(options["demo"])
            threads, connections = room_for_requests()
            environment = environment | hosts_to_accept(host, ip) | {"ARENA_WEB_THREADS": str(threads)}
            commands = {"web server": processes.web(str(ip), port, workers, connections), **others}
            nearby = str(ip) if not ip.is_unspecified else "::1" if ip.version == 6 else "127.0.0.1"
            become_the_supervisor(Plan(commands, _greeting(nearby, port, examples), (nearby, port)), environment)

    def _set_up(self, is_the_demo: bool) -> dict[str, str]:
        """Returns the paths of the demo's private contests, by kind."""
        with one_start_at_a_time():
            refuse_an_empty_arena()
            call_command("migrate", verbosity=0)
            if is_the_demo:
                self._set_up_the_demo()
            self._mention_newer_rules()
            self._mention_a_doubtful_clock()
            call_command("collectstatic", interactive=False, verbosity=0)
            return demo.private_examples() if is_the_demo else {}

    def _set_up_the_demo(self) -> None:
        if not demo.is_ready():
            self.stdout.write("Playing some history for the demo.")
            self.stdout.flush()
            demo.start_afresh()
        elif Arena.is_too_long_after(Hour.objects.latest("number")):
            Arena.resume()

    def _mention_a_doubtful_clock(self) -> None:
        if ArenaStatus().is_ahead_of_the_clock:
            self.stderr.write("The last hour is in the future. Set the clock or, if it is right, run `mend_dates`.")

    def _mention_newer_rules(self) -> None:
        last = Hour.objects.last()
        if last and last.rules_version < LATEST.number and not settings.ARENA_RULES:
            self.stdout.write(
                f"This arena stays on version {last.rules_version} of the rules. "
                f"Set ARENA_RULES={LATEST.number} to play version {LATEST.number} from the next hour."
            )


def _greeting(host: str, port: int, examples: Mapping[str, str]) -> str:
    site = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return "\n".join(
        [
            f"The Arena is open at {site}/ (Ctrl-C stops it)",
            f"Its data folder is {settings.ARENA_DATA_DIR}",
            *(f"A finished {kind}, which only its link leads to: {site}{path}" for kind, path in examples.items()),
        ]
    )


def _importing_this_code() -> dict[str, str]:
    """Returns the environment in which a child process can import this checkout, which is on no path of its own."""
    root = Path(arena_site.__file__).parent.parent
    paths = [str(root)] if (root / "manage.py").exists() else []
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, [*paths, os.environ.get("PYTHONPATH")]))}


def _restart_as_demo(host: str, port: int, workers: int) -> NoReturn:
    """Settings are read once, so the demo's take a new process."""
    environment = {
        name: value for name, value in _importing_this_code().items() if name not in ("DATABASE_URL", "REDIS_URL")
    }
    environment |= demo.settings_for_it()
    arguments = ["serve", "--demo", "--host", host, "--port", str(port), "--workers", str(workers)]
    os.execve(sys.executable, [sys.executable, "-m", "arena_site", *arguments], environment)

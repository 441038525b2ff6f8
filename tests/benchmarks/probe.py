"""Runs functions inside an arena, in a process of its own, since Django is set up for one database at a time."""

import json
import os
import subprocess
import sys
from importlib import import_module


class Probe:
    def __init__(self, arena):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, "-m", __name__], env=arena.environment, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.communicate()

    def send(self, function, *arguments):
        """`function` is a module of this package and a name in it, such as "work.hour"."""
        print(json.dumps([function, *arguments]), file=self.process.stdin, flush=True)

    def receive(self):
        if not (line := self.process.stdout.readline()):
            raise SystemExit("A measurement failed; its error is above.")
        return json.loads(line)

    def __call__(self, function, *arguments):
        self.send(function, *arguments)
        return self.receive()


def once(arena, function, *arguments):
    with Probe(arena) as probe:
        return probe(function, *arguments)


def main():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "arena_site.settings"
    django.setup()
    for line in sys.stdin:
        function, *arguments = json.loads(line)
        module, name = function.split(".")
        print(json.dumps(getattr(import_module(f"tests.benchmarks.{module}"), name)(*arguments)), flush=True)


if __name__ == "__main__":
    main()

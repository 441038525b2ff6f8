"""The arenas kept from each release, and what is done to them both by the release and by today's code."""

import json
import lzma
import re
from copy import deepcopy
from pathlib import Path

HERE = Path(__file__).parent
SECRET_KEY = "the kept arenas' sessions are signed with this, which is no secret"

_SENTENCE_OPENERS = {"An", "Answer", "As", "Find", "It", "See", "The", "Watch", "You", "Your"}


def unpacked(version, name):
    """`embedded` and `hosted` are the release's backups, and `said` is what it answered about them."""
    return lzma.decompress((HERE / version / f"{name}.xz").read_bytes())


def said(version):
    return json.loads(unpacked(version, "said"))


def run_script(arena, name, given=None):
    return json.loads(arena.python(f"import runpy; runpy.run_path({str(HERE / name)!r})", input=json.dumps(given)))


def observe(arena, keys):
    return run_script(arena, "observe.py", keys)


def run_hours(arena, count):
    """Finishes the last hour if need be, then runs those that directly follow it."""
    arena.python(
        "from datetime import timedelta\n"
        "from arena_site.hourly.running.runner import run_due_hours\n"
        "from combat.models import Hour\n"
        "start = Hour.objects.last().starts_at\n"
        f"for step in range({count + 1}): run_due_hours(start + timedelta(hours=step), secret=f'later {{step}}')"
    )


def finish_the_hour(arena):
    run_hours(arena, 0)
    return arena.history()[-1]


def finish_the_contests(arena):
    """Returns those that players opened. The daily cup has house entries, which a later search may build otherwise."""
    arena.python(
        "from datetime import timedelta\n"
        "import time_machine\n"
        "from django.core.management import call_command\n"
        "from combat.models import Hour\n"
        "start = Hour.objects.last().starts_at\n"
        "for step in range(8):\n"
        "    with time_machine.travel(start + timedelta(hours=step, minutes=2)): call_command('run_hour')"
    )
    records = map(json.loads, arena.output("export_history", "--contests").splitlines())
    return [each for each in records if each["record"] == "contest" and not each["daily"]]


def changes(was, now, where=""):
    """Names each difference, other than an added key."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was:
            yield from changes(was[key], now[key], f"{where} {key}") if key in now else [f"{where} {key} is gone"]
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from changes(*pair, f"{where} {index}")
    elif type(was) is not type(now) or (abs(was - now) > 1e-9 if isinstance(was, float) else was != now):
        yield f"{where} was {was!r:.200}, and is {now!r:.200}"


def changed_answers(was, now):
    """Lists the `changes` in an arena's answers. A sentence of news may be reworded, if it keeps its names."""
    now = deepcopy(now)
    for old, new in zip(was.get("feed", ()), now.get("feed", ()), strict=False):
        _accept_rewording(old, new, "title")
    own = "/accounts/data.json"
    for old, new in zip(was[own].get("news", ()), now[own]["news"], strict=False):
        _accept_rewording(old, new, "text")
    return list(changes(was, now))


def _accept_rewording(old, new, key):
    if keeps_its_names(old[key], new[key]):
        new[key] = old[key]


def keeps_its_names(old, new):
    """Says whether every name and number of the old sentence is in the new one, in the same order."""
    names = [word for word in re.findall(r"\w+", old) if not word[0].islower() and word not in _SENTENCE_OPENERS]
    words_left = iter(re.findall(r"\w+", new))
    return all(name in words_left for name in names)

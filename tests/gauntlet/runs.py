"""Opens gauntlets on the worked cases' tracks, and plays them through the pages or the services."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from django.test import Client

from arena_site.gauntlet import scheduler, services
from arena_site.gauntlet.audit import gauntlet_differences
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.rules.drawing import DrawnDay
from arena_site.gauntlet.rules.tracks import Track
from combat.rules.engine import fight
from tests.contests.arenas import as_, club, player

CASES = json.loads((Path(__file__).parent.parent / "cases/gauntlets.json").read_text())
PAR_CHOICES = CASES[0]["expect"]["choices"]
BODY_GIFTS = [1] * 10


@cache
def _drawn(case):
    return DrawnDay.of(Track.from_data(CASES[case]))


def open_gauntlet(case=0, owners=()):
    """Opens today's. The first ghosts are those of the players named in `owners`."""
    drawn = _drawn(case)
    ghosts = list(drawn.track.ghosts)
    ghosts[: len(owners)] = [replace(ghost, owner=player(name).pk) for ghost, name in zip(ghosts, owners, strict=False)]

    def draw(*_):
        yield
        return replace(drawn, track=replace(drawn.track, ghosts=tuple(ghosts)))

    with patch.object(scheduler, "draw_day", draw):
        list(scheduler.open_the_day())
    return today()


def today():
    return Gauntlet.objects.latest("pk")


def seed_for(run, choice, outcome):
    """Finds a seed with which the next fight ends so, or else the last that was tried."""
    own, ghost = run.track.runner_after([*run.choices, choice]), run.track.ghosts[run.fight_count].runner
    luck = own.luck, ghost.luck
    return next((n for n in range(300) if fight(own.build, ghost.build, n, luck, bout=True).outcome == outcome), 0)


def run_by(name, choices=PAR_CHOICES, wins=None):
    """Plays on with a player's run at the latest gauntlet. With `wins`, it wins the fights before that one."""
    reader = Reader(player(name).pk)
    run = reader.run_at(today()) or services.new_daily_run(reader, today())
    for choice in choices:
        outcome = "first" if run.fight_count < (wins or 0) else "second"
        seed = Random(f"{name} {run.fight_count}").randrange(2**50) if wins is None else seed_for(run, choice, outcome)
        services.choose(run, choice, seed=seed)
    return run


def form_on(page):
    """Returns the address and the hidden fields of a choice's form."""
    action = re.search(r'<form id="choice"[^>]* action="([^"]*)"', page.text)[1]
    return action, dict(re.findall(r'name="(run|fight|player)" value="(\w*)"', page.text))


def send(client, page, choice, **options):
    action, fields = form_on(page)
    return client.post(action, fields | {"choice": choice}, follow=True, **options)


def play(client, choices, path="/gauntlet/"):
    """Chooses through the pages, and returns the run as it then is."""
    for choice in choices:
        path = send(client, client.get(path, follow=True), choice).context["run"].get_absolute_url()
    return Run.objects.get(key=path.split("/")[-2])


def audit():
    return list(gauntlet_differences())


def pages_through_a_day(clock):
    """Yields each kind of page with its reader's name, or None for a visitor, moving the day on in between."""
    office = club("Ann", "Bob", "W" * 30).get_absolute_url()
    open_gauntlet(owners=["W" * 30, "Ann"])
    yield from ((reader, path) for reader in (None, "Ann") for path in ("/", "/compete/", "/gauntlet/"))
    yield "Ann", "/gauntlet/practice/"
    for name in "Bob", "W" * 30:
        theirs = run_by(name)
    own = run_by("Ann", PAR_CHOICES[:8])
    yield from (("Ann", path) for path in ("/", own.get_absolute_url(), own.fight_url(8), "/gauntlet/1/"))
    run_by("Ann", PAR_CHOICES[8:])
    yield from (("Ann", path) for path in (own.get_absolute_url(), "/gauntlet/1/", office, "/season/"))
    yield None, theirs.get_absolute_url()
    clock.wait(2)
    yield None, "/gauntlet/1/"


def client_of(reader):
    return as_(reader) if reader else Client()

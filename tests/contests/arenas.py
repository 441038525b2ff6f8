"""Sets up contests through the real services, on a clock that a test moves."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch
from uuid import uuid4

from django.http import QueryDict
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.contests.audit import contest_differences
from arena_site.contests.models import Puzzle
from arena_site.contests.rules import calendars, trials
from arena_site.contests.rules.formats import Format
from arena_site.contests.scheduler import follow_hours
from arena_site.contests.services import dueling, hosting, sealed_entries
from arena_site.hourly.running.runner import run_due_hours
from arena_site.news.from_hours import tell_of_hours
from gladiators.rules.twist_fitting import fitted
from gladiators.rules.twists import OPEN
from gladiators.sheet import Sheet
from tests import site
from tests.hourly.arenas import LITTLE_EFFORT, QUICK, SLOW

START = datetime(2026, 11, 29, 22, 30, tzinfo=UTC)
"""The day ends two hours in, and the month a day later. For three days, every twist allows QUICK and SLOW."""
EFFORT = 12
GENTLE = replace(calendars.ONE_BOSS, number=99, boss_counts=calendars.LATEST.boss_counts)
"""Today's bosses, under the first calendar's twists. Few of the later twists allow QUICK and SLOW."""
calendars.CALENDARS[GENTLE.number] = GENTLE


class Clock:
    def __init__(self, traveller):
        self.traveller, self.rng, self.calendar = traveller, Random(1), GENTLE
        traveller.move_to(START, tick=True)

    def wait(self, hours):
        """With no worker running."""
        self.traveller.shift(timedelta(hours=hours))

    def tick(self):
        run_due_hours(secret=f"at {timezone.now():%d %H}", effort=LITTLE_EFFORT)
        tell_of_hours()
        with patch.object(calendars, "LATEST", self.calendar):
            follow_hours(effort=EFFORT, rng=self.rng)

    def play(self, hours=1):
        for _ in range(hours):
            self.wait(1)
            self.tick()

    def next_day(self):
        """As an arena would that was shut down until then."""
        self.wait(23 - timezone.now().hour)
        self.play()


def player(name):
    return Player.objects.filter(username=name).first() or Player.objects.create_user(name)


def named(build, name):
    return replace(build, name=name)


def today():
    return Puzzle.objects.latest("pk")


def with_an_easy_boss():
    """Today's puzzle, which QUICK always wins and SLOW never does."""
    bosses = [named(SLOW, name).to_data() for name in ("Big Boss", "Middle Boss", "Last Boss")][: len(today().bosses)]
    answer = named(fitted(QUICK, today().twist), "House Answer").to_data()
    Puzzle.objects.filter(pk=today().pk).update(bosses_data=bosses, par=trials.HIGHEST_PAR, par_data=answer)
    return today()


def challenge(host="Ann", opponent=None, build=QUICK, taunt="", twist=OPEN):
    return dueling.challenge(player(host), twist, build, taunt, opponent and player(opponent))


def duel(host="Ann", opponent="Bob", builds=(QUICK, SLOW), taunt=""):
    contest = challenge(host, opponent, builds[0], taunt)
    dueling.answer(player(opponent), contest, builds[1])
    contest.refresh_from_db()
    return contest


def host(kind=Format.CUP, name="Office Cup", hours=1, by="Ann", **entries):
    return enter(hosting.host(player(by), kind, name, OPEN, hours), **entries)


def enter(contest, **entries):
    for name, build in entries.items():
        sealed_entries.seal(player(name), contest, build)
    return contest


def club(*names, name="The Office"):
    """The first is its founder."""
    founded = membership.found(player(names[0]), name)
    for each in names[1:]:
        membership.join(player(each), founded.invitation)
    return founded


def as_(name):
    return site.signed_in(player(name))


def having_watched(name):
    """Their client, once they have skipped to the results of all their matches."""
    client = as_(name)
    client.post("/compete/skip/", follow=True)
    return client


def now_is(contest):
    contest.refresh_from_db()
    return contest


def form(build, action="save", **changes):
    """What the builder posts for it."""
    return dict(QueryDict(Sheet.of(build).to_query()).lists()) | {"action": action, "token": uuid4()} | changes


def audit():
    return list(contest_differences())

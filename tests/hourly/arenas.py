"""Sets up small arenas through the real services."""

import json
from datetime import UTC, datetime, timedelta
from io import StringIO
from random import Random

from django.conf import settings
from django.core.management import call_command

from arena_site.accounts.models import Player
from arena_site.hourly.audit import differences
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running.runner import run_due_hours
from gladiators.models import Gladiator
from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.random_builds import generate_build
from tests.hourly.referee import Referee

START = datetime(2026, 1, 31, 16, tzinfo=UTC)  # a month ends eight hours in
NIGHT = 11
"""The hour of the first fight night, for tests that take `version`."""
HOURS_TO_A_TITLE = {1: 12, 2: 12, 3: NIGHT + 25, 4: NIGHT + 25}
LITTLE_EFFORT = 200  # for a hunter's search


def plain(name, speed, power, health):
    return Build(name, (Attack("Jab", AttackClass.PHYSICAL, AttackType.MATTER, speed, 1, power),), health=health)


WALL = plain("Wall", 1, 1, 600)  # two of these always time out
QUICK = plain("Quick", 2, 1, 1)  # always beats SLOW; two of these always fall together
SLOW = plain("Slow", 1, 1, 1)


def at(hour):
    return START + timedelta(hours=hour)


def run(hour):
    return run_due_hours(at(hour), secret=f"secret {hour}", effort=LITTLE_EFFORT)


def draft(owner, build=SLOW):
    player, _ = Player.objects.get_or_create(username=owner)
    return Gladiator.objects.create(owner=player, **Gladiator.fields_for(build))


def order(gladiator, instruction, hour):
    """Placed in time for that hour."""
    place_order(gladiator, Instruction(instruction), at(hour - 0.5))


def enter(owner, build=SLOW, hour=0):
    gladiator = draft(owner, build)
    order(gladiator, "enter", hour)
    return gladiator


def play_roster(gladiators, hours, seed=0):
    rng = Random(seed)
    entered = [enter(f"player{number // 2}", generate_build(rng)) for number in range(gladiators)]
    for hour in range(hours):
        run(hour)
    return entered


def exported():
    out = StringIO()
    call_command("export_history", stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def checked(**options):
    """Has both the audit and the referee go through all history. Returns what the referee saw."""
    assert list(differences()) == []
    return Referee(exported(), **{"night": settings.ARENA_FIGHT_NIGHT} | options).seen

"""Plays the arena that version 1 left behind. `record.py` runs this on that release's code, never on today's."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

import time_machine
from django.conf import settings
from django.test import Client

from arena_site.accounts.models import BlockedWord, Player
from arena_site.hourly.models import Order
from arena_site.hourly.ordering import place_order, remove_from_arena
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running import runner
from arena_site.pages.account import erase
from combat.models import Hour, Record
from combat.rules.exhibition import Exhibition
from gladiators.models import Gladiator, NameReport
from gladiators.rules.build_file import read_build
from gladiators.rules.links import share_token
from gladiators.rules.styles import generate_build
from titles.models import Honors, Reign, Title
from titles.rules.settlement import Ending

SEED = 2
START = datetime(2026, 1, 31, tzinfo=UTC)  # a month ends a day in
PLAYER, PASSWORD = "Lívia", "a long and odd phrase"
MISSED_HOURS = (17, 18)
HOUSE_LEAVES, HOUSE_RETURNS = 2, 32
LAST_HOUR = 60
TORTOISE = Path(settings.STATICFILES_DIRS[0]).parent / "tests/cases/builds/tortoise.json"

rng = Random(SEED)


def draft(name, build=None, motto=""):
    owner = Player.objects.filter(username=name).first() or Player.objects.create_user(name)
    return Gladiator.objects.create(owner=owner, motto=motto, **Gladiator.fields_for(build or generate_build(rng)))


def enter(*arguments, **options):
    gladiator = draft(*arguments, **options)
    place_order(gladiator, Instruction.ENTER)
    return gladiator


def stonewall(name):
    """Beats most builds slowly, and never finishes its own kind, so its title fights end in stalls."""
    return replace(read_build(TORTOISE.read_bytes()), name=name)


def players_act(hour):
    if hour == 0:
        Player.objects.create_user(PLAYER, password=PASSWORD)
        BlockedWord.objects.create(word="grawlix")
        for name in PLAYER, PLAYER, "Brutus", "Cassia", "剣闘士", "Decimus", "Egeria", "Felix", "Gaia", "Leaver":
            enter(name, motto=f"For the glory of {name} <3")
    elif hour == 6:
        for name in "Horatia", "Iulius", "Junia", "Kaeso":
            enter(name, stonewall(f"{name}’s Wall"))
    elif hour == 9:
        place_order(Gladiator.objects.filter(owner__username="Brutus").get(), Instruction.DECLINE_SHOTS)
    elif hour == 12:
        place_order(Reign.objects.current().earliest("pk").gladiator, Instruction.WITHDRAW)
    elif hour == 26:
        erase(Player.objects.get(username="Leaver"))
        remove_from_arena(Gladiator.objects.filter(owner__username="Felix").get())
    elif hour == 27:
        reader = Client(headers={"Host": "localhost"})
        reader.force_login(Player.objects.get(username=PLAYER))
        reader.get("/")  # marks the story so far as read
    elif hour % 10 == 0:
        enter(f"newcomer-{hour}")


def is_ripe():
    veterans = [record for record in Record.objects.in_arena() if record.career.fights > 50]
    endings = set(Reign.objects.exclude(ending="").values_list("ending", flat=True))
    return veterans and endings == set(Ending) and Honors.objects.filter(belt_count__gt=0).exists()


class Killed(BaseException):
    """Like the end of the process, it gives the hour no chance to count a failure."""


def run_until_killed(secret):
    commit = runner._commit

    def commit_and_die(hour, batch):
        commit(hour, batch)
        if hour.battle_count:
            raise Killed

    with patch.object(runner, "_commit", commit_and_die), suppress(Killed):
        runner.run_due_hours(secret=secret)


def play(clock):
    """Ends with an hour half fought, in which a dispute has named a challenger."""
    for hour in range(LAST_HOUR):
        clock.move_to(START + timedelta(hours=hour - 0.5))
        players_act(hour)
        disputes = [title for title in Title.objects.all() if (title.outlook["bout"] or {}).get("kind") == "dispute"]
        last = hour > HOUSE_RETURNS + 1 and disputes and is_ripe()
        for number in range(24 if last else 0):
            enter(f"latecomer-{number // 4}")
        clock.move_to(START + timedelta(hours=hour))
        settings.ARENA_HOUSE = not HOUSE_LEAVES <= hour < HOUSE_RETURNS
        if last:
            return run_until_killed(f"secret {SEED} {hour}")
        if hour not in MISSED_HOURS:
            runner.run_due_hours(secret=f"secret {SEED} {hour}")
    sys.exit(f"Seed {SEED} does not give every kind of reign in {LAST_HOUR} hours.")


def leave_work_in_hand():
    """Returns the links that the player sent to friends."""
    veteran = Gladiator.objects.filter(owner__username=PLAYER, record__withdrawn_in=None).earliest("pk")
    copy = draft(PLAYER, veteran.build, motto="Again, but better")
    Gladiator.objects.filter(pk=copy.pk).update(copied_from=veteran)
    private = draft(PLAYER, stonewall("🐙 <i>Secret</i> Plan"))
    enter(PLAYER)
    place_order(veteran, Instruction.DECLINE_SHOTS)
    place_order(Gladiator.objects.filter(owner__username="latecomer-0").earliest("pk"), Instruction.WITHDRAW)
    NameReport.objects.create(gladiator=veteran, reporter=Player.objects.get(username="Cassia"), note="Rude")
    assert Order.objects.pending().count() == 3
    assert not Hour.objects.last().finished
    exhibition = Exhibition((private.build, veteran.build), 2**53 - 1, (0, 3), (0, veteran.pk))
    return {"share": share_token(private.build), "exhibition": exhibition.token()}


with time_machine.travel(START, tick=False) as clock:
    play(clock)
    clock.shift(timedelta(minutes=1))
    print(json.dumps({"player": PLAYER, "password": PASSWORD, **leave_work_in_hand()}))

"""Plays the arena that version 2 left behind. `record.py` runs this on that release's code, never on today's."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import time_machine
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.http import QueryDict
from django.test import Client

from arena_site.accounts.models import BlockedWord, Player, QueueShare
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.contests import dueling, hosting, sealing
from arena_site.contests.answering import answer_puzzle
from arena_site.contests.following import follow_hours
from arena_site.contests.models import Contest, ContestReport, Puzzle
from arena_site.contests.rules.formats import Format
from arena_site.hourly.ordering import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running import runner
from arena_site.news.from_hours import tell_of_hours
from arena_site.news.models import Outlet
from arena_site.pages.erasing import erase
from combat.rules.exhibition import Exhibition
from gladiators.models import Gladiator
from gladiators.rules.fitting import fitted, starters_for
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.links import share_token
from gladiators.rules.styles import generate_build
from gladiators.rules.twists import OPEN, TWISTS
from gladiators.sheet import Sheet

SEED = 3
START = datetime(2026, 11, 29, 10, tzinfo=UTC)
PLAYER, PASSWORD = "Lívia", "a long and odd phrase"
OTHERS = ("Brutus", "Cassia", "Decimus", "Egeria", "剣闘士", "كريم", "Leaver")
# Four days. The server goes off three hours into the second, with which a month ends.
HOURS = (*range(17), *range(49, 75))
EFFORT = 60
HOOK = "https://discord.com/api/webhooks/1234/a-kept-password"

rng = Random(SEED)


def player(name):
    return Player.objects.get(username=name)


def browser(name=None):
    client = Client(headers={"Host": "localhost"})
    if name:
        client.force_login(player(name))
    return client


def build_for(twist):
    return with_invented_names(rng.choice(starters_for(twist)).build, rng)


def enter(name):
    fields = Gladiator.fields_for(with_invented_names(generate_build(rng), rng))
    place_order(Gladiator.objects.create(owner=player(name), motto=f"For {name} <3", **fields), Instruction.ENTER)


def challenge(name, opponent=None, twist=OPEN):
    return dueling.challenge(player(name), twist, build_for(twist), "Come on, then", opponent and player(opponent))


def host(name, kind, title, hours, entrants, twist=OPEN, club=None):
    return seal(hosting.host(player(name), kind, title, twist, hours, club=club), entrants)


def seal(contest, entrants):
    for name in entrants:
        sealing.seal(player(name), contest, build_for(contest.twist))
    return contest


def play_the_day(solvers, failers=()):
    today = Puzzle.objects.latest("pk")
    for name in solvers:
        answer_puzzle(player(name), today, today.par_build)
    feeble = replace(today.par_build, attacks=tuple(replace(each, power=1) for each in today.par_build.attacks))
    for name in failers:
        assert answer_puzzle(player(name), today, fitted(feeble, today.twist)).stars == 0
    seal(today.cup, [*solvers, *failers])


def arrive():
    Player.objects.create_user(PLAYER, password=PASSWORD, is_staff=True, is_superuser=True)
    BlockedWord.objects.create(word="grawlix")
    for name in OTHERS:
        Player.objects.create_user(name)
    for name in PLAYER, PLAYER, *OTHERS:
        enter(name)
    office = membership.found(player(PLAYER), "The Office")
    for name in "Brutus", "Cassia", "Decimus", "Leaver":
        membership.join(player(name), office.invitation)
    membership.switch_weekly_league(player(PLAYER), office, True)
    EmailAddress.objects.create(user=player(PLAYER), email="livia@example.org", verified=True, primary=True)
    for action in "feed_on", "digest_on", "hook_on":
        browser(PLAYER).post("/news/outside/", {"action": action, "url": HOOK})
    browser(PLAYER).post(f"/clubs/{office.pk}/manage/", {"action": "hook_on", "url": HOOK})
    assert Outlet.objects.count() == 4


def players_act(hour):
    office = Club.objects.order_by("pk").first()
    if hour == 1:
        play_the_day([PLAYER, "Brutus", "Cassia", "Decimus", "Leaver"])
        seal(office.contests.get(), [PLAYER, "Brutus", "Cassia", "Leaver"])
        host("Brutus", Format.CUP, "Friday Cup", 2, [PLAYER, *OTHERS[:4]], TWISTS["one-trick"])
        host("Cassia", Format.LEAGUE, "Nobody Came", 2, [PLAYER])
    elif hour == 4:
        dueling.answer(player("Brutus"), challenge(PLAYER, "Brutus"), build_for(OPEN))
        dueling.answer(player(PLAYER), challenge("Leaver"), build_for(OPEN))
        dueling.decline(player("Cassia"), challenge(PLAYER, "Cassia"))
        sealing.call_off(player("Decimus"), challenge("Decimus", PLAYER))
        dueling.refuse_challenges(player(PLAYER), player("Egeria"))
        host(PLAYER, Format.LEAGUE, "Office League", 1, [PLAYER, "Brutus", "Decimus"], club=office)
    elif hour == 10:
        membership.close(player("Egeria"), membership.found(player("Egeria"), "Short Lived"))
        browser(PLAYER).get("/")  # marks the news so far as read
    elif hour == 15:
        play_the_day(["Brutus", "Decimus"], failers=["Cassia"])
    elif hour == 51:
        play_the_day([PLAYER, "Brutus", "Cassia", "كريم"])
        banned = QueueShare.objects.filter(username="Leaver")
        LogEntry.objects.log_actions(player(PLAYER).pk, banned, CHANGE, "Looked into.")
        erase(player("Leaver"))
    elif hour == 64:
        play_the_day([PLAYER, "Cassia", "Decimus"])
    elif hour == 72:
        host("Egeria", Format.LEAGUE, "Under Way", 1, [PLAYER, *OTHERS[:6]], TWISTS["healers"])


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
    """Ends with an hour half fought."""
    arrive()
    for hour in HOURS:
        clock.move_to(START + timedelta(hours=hour - 0.5))
        players_act(hour)
        clock.move_to(START + timedelta(hours=hour))
        if hour == HOURS[-1]:
            break
        runner.run_due_hours(secret=f"secret {SEED} {hour}")
        tell_of_hours()
        follow_hours(effort=EFFORT, rng=rng)
    run_until_killed(f"secret {SEED} {hour}")


def leave_work_in_hand():
    """Returns the links that the player sent to friends, and the cookies of two open browsers."""
    sealed = host(PLAYER, Format.CUP, "Still Sealed", 2, [PLAYER, "Brutus", "剣闘士"])
    challenge("Brutus", PLAYER)
    challenge(PLAYER)
    ContestReport.objects.create(contest=sealed, reporter=player("Cassia"), note="Rude")
    enter(PLAYER)
    veteran = Gladiator.objects.filter(owner__username=PLAYER).earliest("pk")
    private, visitor = replace(build_for(OPEN), name="Waiting Warrior"), browser()
    visitor.post("/build/", dict(QueryDict(Sheet.of(private).to_query()).lists()) | {"action": "save"})
    return {
        "share": share_token(private),
        "exhibition": Exhibition((private, veteran.build), 2**53 - 1, (0, 3), (0, veteran.pk)).token(),
        "contests": [each.get_absolute_url() for each in Contest.objects.order_by("pk")],
        "feed": Outlet.objects.get(kind="feed").token,
        "invitation": Club.objects.earliest("pk").invitation,
        "session": browser("Brutus").cookies["sessionid"].value,
        "waiting_build": visitor.cookies["sessionid"].value,
    }


settings.ARENA_BATTLES_PER_HOUR, settings.ARENA_SENDS_MAIL = 30, True
# Tokens and secrets are seeded, so that both databases get the same.
seeded = patch("secrets.choice", rng.choice), patch("secrets.SystemRandom", lambda: rng)
with time_machine.travel(START - timedelta(hours=1), tick=False) as clock, seeded[0], seeded[1]:
    play(clock)
    clock.shift(timedelta(minutes=1))
    keys = {"player": PLAYER, "password": PASSWORD, "now": datetime.now(UTC).isoformat()}
    print(json.dumps(keys | leave_work_in_hand()))

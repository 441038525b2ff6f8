"""Plays the arena that release 3 left behind. `record.py` runs this on that release's code, never on today's."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import time_machine
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.contrib.sessions.models import Session
from django.http import QueryDict
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from arena_site.accounts.models import FormerName, Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.contests.following import follow_hours
from arena_site.contests.models import Contest, Puzzle
from arena_site.contests.playing import dueling, hosting, sealing
from arena_site.contests.playing.answering import answer_puzzle
from arena_site.contests.rules.formats import Format
from arena_site.hourly.ordering import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running import runner
from arena_site.lessons.rules.course import chapters
from arena_site.news.from_hours import tell_of_hours
from arena_site.news.from_laurels import laurels_told
from arena_site.news.models import Device, Outlet
from arena_site.news.push.reminders import remind
from arena_site.players.closing import ban, erase
from combat.models import Hour
from combat.rules.exhibition import Exhibition
from combat.rules.search import best_reply
from gladiators.models import Gladiator
from gladiators.rules.fitting import starters_for
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.links import share_token
from gladiators.rules.styles import generate_build
from gladiators.rules.twists import OPEN, TWISTS
from gladiators.sheet import Sheet

SEED = 4
START = datetime(2026, 11, 27, 10, tzinfo=UTC)
PLAYER, PASSWORD = "Lívia", "a long and odd phrase"
OTHERS = ("Brutus", "Cassia", "Decimus", "Egeria", "剣闘士", "Leaver", "Outlaw")
HOURS = 6 * 24 + 10
"""The last is the seventh fight night, and a month ends on the way."""
EFFORT = 30

rng = Random(SEED)
browsers = {}


def player(name):
    return Player.objects.get(username=name)


def browser(name, device="laptop"):
    """A visitor's, if it has no name."""
    if (name, device) not in browsers:
        browsers[name, device] = Client(headers={"Host": "localhost"})
        if name:
            browsers[name, device].force_login(player(name))
    return browsers[name, device]


def build_for(twist):
    return with_invented_names(rng.choice(starters_for(twist)).build, rng)


def form(build):
    return dict(QueryDict(Sheet.of(build).to_query()).lists()) | {"action": "save", "token": "0" * 32}


def draft(name, **more):
    build = with_invented_names(best_reply([generate_build(rng)], rng, EFFORT, bout=False, twist=OPEN), rng)
    return Gladiator.objects.create(owner=player(name), motto=f"For {name} <3", **Gladiator.fields_for(build), **more)


def name_an_heir(name):
    forebear = player(name).gladiators.entered().filter(record__withdrawn_in=None).earliest("pk")
    place_order(draft(name, heir_of=forebear), Instruction.ENTER, withdraws_forebear=True)


def challenge(name, opponent=None):
    return dueling.challenge(player(name), OPEN, build_for(OPEN), "Come on, then", opponent and player(opponent))


def host(name, kind, title, hours, entrants, twist=OPEN, club=None):
    return seal(hosting.host(player(name), kind, title, twist, hours, club=club), entrants)


def seal(contest, entrants):
    for name in entrants:
        sealing.seal(player(name), contest, build_for(contest.twist))
    return contest


def play_the_day(solvers):
    today = Puzzle.objects.latest("pk")
    for name in solvers:
        answer_puzzle(player(name), today, today.par_build)
    seal(today.cup, solvers)


def learn(name, lessons):
    for lesson in lessons:
        assert browser(name).post(f"/learn/{lesson.slug}/", form(lesson.model)).status_code == 302


def subscribe(name, device, time_zone):
    key = ec.derive_private_key(rng.getrandbits(200), ec.SECP256R1()).public_key()
    subscription = {
        "endpoint": f"https://fcm.googleapis.com/fcm/send/{device}",
        "p256dh": urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)),
        "auth": urlsafe_base64_encode(rng.randbytes(16)),
        "time_zone": time_zone,
    }
    assert browser(name, device).post("/news/push/", subscription).status_code == 200


def arrive():
    Player.objects.create_user(PLAYER, password=PASSWORD, is_staff=True, is_superuser=True)
    for name in OTHERS:
        Player.objects.create_user(name)
    for name in PLAYER, PLAYER, "Brutus", *OTHERS:
        place_order(draft(name), Instruction.ENTER)
    office = membership.found(player(PLAYER), "The Office")
    for name in "Brutus", "Cassia", "Decimus", "Leaver":
        membership.join(player(name), office.invitation)
    membership.switch_weekly_league(player(PLAYER), office, True)
    EmailAddress.objects.create(user=player(PLAYER), email="livia@example.org", verified=True, primary=True)
    for number, name in enumerate((PLAYER, "Cassia")):
        SocialAccount.objects.create(user=player(name), provider="discord", uid=f"8035111022467891{number}")
    FormerName.objects.create(player=player("Egeria"), name_key="grawlix")
    browser(PLAYER).post("/news/outside/", {"action": "feed_on"})
    browser(PLAYER).post("/news/outside/", {"action": "push_topics", "topic": ["challenged", "card_ready"]})
    subscribe(PLAYER, "phone", "Europe/Lisbon")
    subscribe("Brutus", "tablet", "America/Chicago")
    subscribe("Cassia", "lost-phone", "Asia/Tokyo")
    browser("Cassia", "lost-phone").session.delete()  # as if it had expired


def players_act(hour):
    office = Club.objects.earliest("pk")
    if hour == 1:
        learn(PLAYER, chapters()[0].lessons)
        learn("Brutus", chapters()[0].lessons[:2])
        seal(office.contests.get(), [PLAYER, "Brutus", "Cassia", "Leaver"])
        host("Brutus", Format.CUP, "Friday Cup", 2, [PLAYER, *OTHERS[:4]], TWISTS["one-trick"])
    elif hour == 4:
        dueling.answer(player("Brutus"), challenge(PLAYER, "Brutus"), build_for(OPEN))
        dueling.answer(player(PLAYER), challenge("Leaver"), build_for(OPEN))
        dueling.decline(player("Cassia"), challenge(PLAYER, "Cassia"))
        challenge(PLAYER, "Decimus")
    elif hour == 70:
        browser(PLAYER).post("/compete/skip/")
        browser(PLAYER).get("/")  # marks the news so far as read
        challenge(PLAYER, "Outlaw")
        ban(player("Outlaw"))
        erase(player("Leaver"))
    elif hour in (80, 120):
        name_an_heir(PLAYER)
    if hour % 24 == 2:
        play_the_day([PLAYER, "Brutus", *(["Cassia"] if hour < 60 else [])])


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
    """Ends with a fight night half fought."""
    arrive()
    for hour in range(HOURS):
        clock.move_to(START + timedelta(hours=hour - 0.5))
        players_act(hour)
        clock.move_to(START + timedelta(hours=hour))
        if hour == HOURS - 1:
            break
        runner.run_due_hours(secret=f"secret {SEED} {hour}", effort=EFFORT)
        tell_of_hours()
        follow_hours(effort=EFFORT, rng=rng)
        list(laurels_told())
        remind()
    run_until_killed(f"secret {SEED} {hour}")


def leave_work_in_hand():
    """Returns the links that the player sent to friends, and the sessions, which this release's backups leave out."""
    host(PLAYER, Format.CUP, "Still Sealed", 2, [PLAYER, "Brutus", "剣闘士"])
    challenge("Brutus", PLAYER)
    challenge(PLAYER)
    name_an_heir("Brutus")
    veteran = Gladiator.objects.filter(owner__username=PLAYER).earliest("pk")
    private = replace(build_for(OPEN), name="Waiting Warrior")
    browser(None).post("/build/", form(private) | {"token": "1" * 32})
    learn(None, chapters()[0].lessons[:3])
    assert Device.objects.count() == 3
    sessions = Session.objects.order_by("pk")
    return {
        "share": share_token(private),
        "exhibition": Exhibition((private, veteran.build), 2**53 - 1, (0, 3), (0, veteran.pk), bout=True).token(),
        "contests": [each.get_absolute_url() for each in Contest.objects.order_by("pk")],
        "nights": sorted(Hour.objects.filter(fight_night=True, finished=True).values_list("pk", flat=True)),
        "feed": Outlet.objects.get(kind="feed").token,
        "invitation": Club.objects.earliest("pk").invitation,
        "session": browser("Brutus", "tablet").cookies["sessionid"].value,
        "visitor": browser(None).cookies["sessionid"].value,
        "sessions": [[each.pk, each.session_data, f"{each.expire_date:%Y-%m-%d %H:%M:%S}"] for each in sessions],
    }


settings.ARENA_SENDS_MAIL = True
# Tokens and secrets are seeded, so that both databases get the same.
seeded = patch("secrets.choice", rng.choice), patch("secrets.SystemRandom", lambda: rng)
with time_machine.travel(START - timedelta(hours=1), tick=False) as clock, seeded[0], seeded[1]:
    play(clock)
    clock.shift(timedelta(minutes=1))
    keys = {"player": PLAYER, "password": PASSWORD, "now": datetime.now(UTC).isoformat()}
    print(json.dumps(keys | leave_work_in_hand()))

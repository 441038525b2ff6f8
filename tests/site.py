"""Sets up arenas, players and forms for tests of pages."""

import re
from datetime import timedelta
from html import unescape

from django.conf import settings
from django.test import Client, override_settings
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.common import clock
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running.runner import run_due_hours
from arena_site.news.from_hours import tell_of_hours
from combat.models import Hour
from combat.rules.versions import VERSION_2
from gladiators.models import Gladiator
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from tests import examples
from tests.hourly.arenas import LITTLE_EFFORT

PASSWORD = "a long and odd phrase"
PARTLY_RANDOM = ("/build/", "/learn/the-eel/", "/exhibitions/")
HTMX = {"HX-Request": "true"}


def player(name):
    return Player.objects.create_user(name, password=PASSWORD)


def signed_in(someone, **options):
    client = Client(**options)
    client.force_login(someone)
    return client


def draft(owner, example="duelist", **changes):
    build = validate(examples.build_data(example) | changes, twist=OPEN)
    return Gladiator.objects.create(owner=owner, **Gladiator.fields_for(build))


def enter(gladiator):
    place_order(gladiator, Instruction.ENTER, now=timezone.now() - timedelta(days=30))
    return gladiator


def play(hours=1):
    """The first call plays up to the current hour; later ones go on from the last.

    Unless told otherwise it plays version 2, which crowns champions in hours, whatever the time of day.
    """
    last = Hour.objects.last()
    rules = settings.ARENA_RULES or (None if last else VERSION_2.number)
    start = last.starts_at if last else clock.hour_start(timezone.now()) - hours * clock.hour_length()
    for step in range(1, hours + 1):
        with override_settings(ARENA_RULES=rules):
            run_due_hours(start + step * clock.hour_length(), f"hour {Hour.objects.count()}", LITTLE_EFFORT)
        tell_of_hours()


def form(example="duelist", **changes):
    """What the builder posts for an example build."""
    data = examples.build_data(example)
    attacks = data.pop("attacks")
    for index, attack in enumerate(attacks):
        data |= {f"a{index}-{key}": value for key, value in attack.items()}
    return data | {"attack": [str(index) for index in range(len(attacks))]} | changes


def words(response):
    """A page as it is read out."""
    return " ".join(unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def lines_on(scoreboard):
    return [row.line for row in scoreboard.context["rows"]]


def public_pages(gladiator):
    """One of each kind, for an arena in which this gladiator has fought."""
    battle = gladiator.appearances.first().battle.get_absolute_url()
    return [
        *(
            "/",
            "/build/",
            "/build/favored/",
            "/battles/",
            battle,
            f"{battle}charts/",
            "/hours/1/",
            "/titles/",
            "/titles/villanova/",
        ),
        *(
            "/titles/mars/",
            "/hall-of-fame/",
            "/rules/",
            "/glossary/",
            "/compete/",
            "/learn/",
            "/learn/the-eel/",
            "/scoreboard/",
            "/scoreboard/?board=players",
        ),
        *("/scoreboard/?board=month", gladiator.get_absolute_url(), f"{gladiator.get_absolute_url()}scouting/"),
        f"{gladiator.get_absolute_url()}career/",
        *(gladiator.owner.get_absolute_url(), f"/exhibitions/?second={gladiator.pk}"),
    ]


def own_pages(draft):
    """The pages that need a player, for the owner of this draft."""
    return [
        *("/stable/", "/story/", "/news/", "/news/outside/", "/clubs/", "/duels/", "/cups/", "/cups/host/", "/season/"),
        *("/accounts/", "/accounts/password/change/", "/accounts/ways-in/", "/accounts/logout/"),
        *(draft.get_absolute_url(), f"/build/{draft.pk}/", "/build/compare/"),
    ]

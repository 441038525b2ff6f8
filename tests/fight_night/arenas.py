"""An arena under the latest rules, set up by hand for the hour before a fight night."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from arena_site.contests.season_scoring import count_title_fights, crown_winners
from arena_site.hourly.models import Arena, HourBoard
from arena_site.hourly.running.last_step import Closing
from arena_site.hourly.running.loading import load_roster
from arena_site.hourly.running.runner import run_due_hours
from arena_site.news.from_hours import tell_of_hours
from arena_site.news.from_title_schedule import bill_title_fights
from combat.models import Battle, Hour, Record
from gladiators.models import Gladiator
from tests import examples, site
from tests.contests.arenas import as_, club, player
from tests.hourly import arenas
from titles.models import Honors, Reign

NIGHT = arenas.at(3)
LINE_UP = {
    # Vic and Val dispute a shot at the unclaimed Villanova title. The faster always wins.
    "Vera": ("ann", 3, 6, 0),
    "Vic": ("bob", 4, 5, 1),
    "Val": ("cy", 2, 5, 1),
    # Boris has two boxes, and Bea is far enough behind to decline.
    "Boris": ("bob", 3, 14, 1),
    "Bea": ("dee", 2, 11, 4),
    "Otto": ("eve", 2, 21, 10),
}
"""Each one's owner, Speed, wins and losses."""


class Eve:
    def __init__(self, traveller):
        self.traveller = traveller
        traveller.move_to(NIGHT - timedelta(minutes=50), tick=True)
        for name, (owner, speed, *_) in LINE_UP.items():
            arenas.enter(owner, arenas.plain(name, speed, 1, 1), 2)
        self.tick()
        for name, (*_, wins, losses) in LINE_UP.items():
            self.set_record(name, wins, losses)
        Honors.objects.create(gladiator=self["Boris"])
        won = {"began": -9, "began_in_id": 1, "won_in": Battle.objects.first(), "title_wins": 2}
        Reign.objects.create(weight_class="bronson", gladiator=self["Boris"], **won)
        self.close_again()

    def __getitem__(self, name):
        return Gladiator.objects.get(name=name)

    def set_record(self, name, wins, losses):
        """It lost first, and then won."""
        Record.objects.filter(gladiator__name=name).update(wins=wins, losses=losses, draws=0, recent_fights=2**wins - 1)

    def with_real_builds(self):
        """Gives the Bronson title fight and the Villanova one fighters that either might win."""
        for name, example in ("Bea", "duelist"), ("Boris", "cannon"), ("Vic", "duelist"), ("Vera", "cannon"):
            self.set_build(name, examples.build(example))
        self.set_record("Val", 4, 2)
        self.close_again()
        return self

    def set_build(self, name, build):
        Gladiator.objects.filter(name=name).update(**Gladiator.fields_for(replace(build, name=name)))

    def plan(self, name, strike="", guard="", after_night=0):
        """What the planner's form posts."""
        return {"gladiator": self[name].pk, "strike": strike, "guard": guard, "after_night": after_night}

    def seal(self, name, strike="", guard="", **options):
        owner = site.signed_in(self[name].owner)
        return owner.post("/fight-night/seal/", self.plan(name, strike, guard, **options), follow=True)

    def pick(self, who, winner, loser, weight_class="bronson", after_night=0):
        form = {"weight_class": weight_class, "first": self[loser].pk, "second": self[winner].pk}
        return as_(who).post(
            "/fight-night/pick/", form | {"winner": self[winner].pk, "after_night": after_night}, follow=True
        )

    def title_fight(self, weight_class="bronson"):
        return Battle.objects.filter(kind="title", weight_class=weight_class).latest("pk")

    def close_again(self):
        hour = Hour.objects.last()
        HourBoard.objects.filter(hour=hour).delete()
        Closing(hour, load_roster(hour)[0]).save()
        Arena.new_edition()
        bill_title_fights(hour)

    def tick(self):
        run_due_hours(secret=f"at {timezone.now():%d %H}", effort=arenas.LITTLE_EFFORT)
        tell_of_hours()

    def play(self, hours=1):
        for _ in range(hours):
            self.traveller.shift(timedelta(hours=1))
            self.tick()

    def draft(self, name, owner="ann", **fields):
        gladiator = arenas.draft(owner, replace(arenas.SLOW, name=name))
        Gladiator.objects.filter(pk=gladiator.pk).update(**fields)
        return self[name]


def skip_the_night(client, number=2):
    client.post("/fight-night/watched/", {"night": number})
    return client


def pages_through_a_night(eve):
    """Yields the name of a reader, or None for a visitor, with a path. The night is played as it goes."""
    office = club("dee", "eve", "bob").get_absolute_url()
    eve.with_real_builds().set_record("Vic", 4, 2)
    eve.close_again()
    eve.seal("Bea", "energy", "psi")
    eve.seal("Boris", "psi")
    eve.pick("eve", "Bea", "Boris")
    yield from [("dee", "/"), ("bob", "/fight-night/"), ("eve", "/fight-night/"), ("dee", "/rules/")]
    eve.play()
    list(count_title_fights())
    yield from (("dee", path) for path in ("/", "/fight-night/", "/titles/", "/stable/", "/fight-night/2/1/", office))
    skip_the_night(as_("eve"))
    yield from [("eve", "/fight-night/2/?results=1"), ("eve", "/fight-night/2/1/"), (None, "/fight-night/2/2/")]
    eve.play(6)
    crown_winners(timezone.now())
    yield from [("eve", f"{office}?month=202601"), (None, f"/season/202601/{player('bob').pk}/")]

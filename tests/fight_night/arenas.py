"""An arena under the latest rules, set up by hand for the hour before a fight night."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from arena_site.hourly.models import Arena, HourBoard
from arena_site.hourly.running.last_step import Closing
from arena_site.hourly.running.loading import load_roster
from arena_site.hourly.running.runner import run_due_hours
from arena_site.news.from_hours import tell_of_hours
from arena_site.news.from_title_schedule import bill_title_fights
from combat.models import Battle, Hour, Record
from gladiators.models import Gladiator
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

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from arena_site.hourly.audit import differences
from arena_site.hourly.models import HourBoard, Milestone, MonthWinner, Order, Standing
from combat.models import Appearance, Battle, Hour, Record
from gladiators.models import Gladiator
from tests.hourly import arenas
from titles.models import Honors, Reign, Title

pytestmark = pytest.mark.usefixtures("no_house")


def alter(model, **fields):
    assert model.objects.filter(pk=model.objects.earliest("pk").pk).update(**fields)


def build_data(**changes):
    return Gladiator.objects.earliest("pk").build_data | changes


def relabel(version, **hours):
    Hour.objects.filter(**hours).update(rules_version=version, next_rules_version=version)
    Battle.objects.filter(hour__in=Hour.objects.filter(**hours)).update(rules_version=version)


TAMPERINGS = [
    ("record: wins is", lambda: alter(Record, wins=F("wins") + 1)),
    ("record: mu is", lambda: alter(Record, mu=F("mu") + 1e-6)),
    ("record: takes_title_shots is", lambda: alter(Record, takes_title_shots=False)),
    ("record: withdrawn_in is", lambda: alter(Record, withdrawn_in=2)),
    ("outcome is timeout", lambda: alter(Battle, outcome="timeout")),
    ("seed is 5", lambda: alter(Battle, seed=5)),
    ("first_luck is 3", lambda: alter(Battle, first_luck=3)),
    ("not the pairing that was due", lambda: alter(Battle, first=F("second"), second=F("first"))),
    ("its log is not", lambda: alter(Battle, log=Battle.objects.latest("pk").log)),
    ("its log is not", lambda: alter(Battle, log=b"\x01junk")),
    ("slot", lambda: alter(Battle, slot=99)),
    ("Appearances of hour 1", lambda: Appearance.objects.earliest("pk").delete()),
    ("seed is", lambda: alter(Hour, secret="another")),
    ("elapsed is", lambda: alter(Hour, elapsed=7)),
    ("version 99 of the rules", lambda: Hour.objects.update(rules_version=99)),
    ("version 99 of the rules", lambda: alter(Hour, next_rules_version=99)),
    ("rules_changed_at is None", lambda: relabel(1, number=2)),
    ("pairing that was due", lambda: relabel(1, number__gt=0)),
    ("rules_version is 1", lambda: alter(Battle, rules_version=1)),
    ("should not have been fought", lambda: alter(Hour, battles_per_hour=5)),
    ("record: recent_fights is", lambda: alter(Record, recent_fights=F("recent_fights") + 1)),
    ("record: prey is", lambda: alter(Record, prey=[1])),
    ("the house entered 0", lambda: alter(Hour, house_plays=True)),
    ("not the pairing that was due", lambda: Order.objects.earliest("pk").delete()),
    ("is no instruction", lambda: alter(Order, instruction="win")),
    ("build is not legal", lambda: alter(Gladiator, build_data=build_data(health=700))),
    ("build is not legal", lambda: alter(Gladiator, build_data=[])),
    ("build is not stored as", lambda: alter(Gladiator, build_data=build_data(health="1"))),
    ("first_chance is", lambda: alter(Gladiator, build_data=build_data(health=1))),
    ("stage is draft", lambda: alter(Gladiator, stage="draft")),
    ("honors: belts is mars", lambda: alter(Honors, belts="mars")),
    ("title_wins is 9", lambda: alter(Reign, title_wins=9)),
    ("reign won in battle", lambda: Reign.objects.earliest("pk").delete()),
    ("named_challenger is", lambda: alter(Title, named_challenger=Gladiator.objects.earliest("pk"))),
    ("outlook is", lambda: alter(Title, outlook={})),
    ("scoreboard, place 1: rating is", lambda: Standing.objects.filter(place=1).update(rating=99)),
    ("scoreboard of hour 1", lambda: alter(HourBoard, lines=[])),
    ("winner of month", lambda: alter(MonthWinner, wins=99)),
    ("Milestones of hour", lambda: alter(Milestone, turn="belt")),
]


@pytest.mark.usefixtures("version_2")
def test_each_kind_of_tampering_is_named():
    arenas.play_roster(10, 11)
    assert list(differences()) == []
    unnoticed = []
    for words, tamper in TAMPERINGS:
        with transaction.atomic():
            tamper()
            if not any(words in difference for difference in differences()):
                unnoticed.append((words, list(differences())[:2]))
            transaction.set_rollback(True)
    assert unnoticed == []


def test_the_command_names_the_value_and_fails():
    winner, _ = arenas.enter("ann", arenas.QUICK), arenas.enter("bob")
    arenas.run(0)
    alter(Record, wins=4)
    out = StringIO()
    with pytest.raises(CommandError, match="found 1 difference"):
        call_command("audit", stdout=out)
    assert out.getvalue() == f"Gladiator {winner.pk}'s record: wins is 4, but the rules give 1.\n"


def test_renaming_alters_no_result():
    arenas.play_roster(4, 2)
    renamed = build_data()
    renamed["attacks"][0]["name"] = "Something Polite"
    alter(Gladiator, name="Renamed", build_data=renamed)
    assert list(differences()) == []

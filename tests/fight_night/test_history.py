"""Days of made-up players who seal, pick and cheer, checked by the audit and the referee."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from arena_site.accounts.models import Player
from arena_site.fight_night.models import Cheer, Pick
from arena_site.fight_night.pick_scoring import score_picks
from arena_site.fight_night.simulation import act_after
from arena_site.hourly.models import SealedPlan
from arena_site.launcher.demo import have_made_up_players_act
from combat.models import Battle, Hour
from tests.hourly import arenas
from tests.snapshots import played_once

pytestmark = pytest.mark.django_db


@played_once
def three_nights():
    arenas.play_roster(16, 0)
    for hour in range(52):
        act_after(*arenas.run(hour), list(Player.objects.order_by("pk")))
    score_picks()


def audit():
    with pytest.raises(CommandError):
        call_command("audit", stdout=(out := StringIO()))
    return out.getvalue()


def another(attack_type):
    return "psi" if attack_type != "psi" else "matter"


def test_the_audit_and_the_referee_agree_with_what_was_played():
    three_nights()
    seen = arenas.checked()
    assert seen["title fight with plans"] >= 2
    assert seen["sealed half"] >= 2
    assert Pick.objects.filter(points__gt=0).exists()
    assert Cheer.objects.exists()
    call_command("audit", stdout=StringIO())


def test_the_audit_notices_a_tampered_plan():
    three_nights()
    spent = SealedPlan.objects.exclude(battle=None).earliest("pk")
    for change in {"strike": another(spent.strike)}, {"guard": ""}, {"guard": "fire"}, {"battle": None}:
        with transaction.atomic():
            SealedPlan.objects.filter(pk=spent.pk).update(**change)
            assert f"Battle {spent.battle_id}: " in audit()
            transaction.set_rollback(True)
    SealedPlan.objects.create(gladiator=spent.gladiator, strike="psi", battle=Battle.objects.earliest("pk"))
    assert "spent plans are stored" in audit()


def test_the_audit_notices_a_tampered_lot():
    three_nights()
    battle, side = next(
        (each, side)
        for each in Battle.objects.filter(kind="title")
        for side in (0, 1)
        if not each.plans[side]["sealed"]
    )
    battle.plans[side]["guard"] = another(battle.plans[side]["guard"])
    battle.save()
    assert f"{battle}: plans is" in audit()


def test_the_audit_notices_a_tampered_score():
    three_nights()
    pick = Pick.objects.scored().earliest("pk")
    Pick.objects.filter(pk=pick.pk).update(points=F("points") + 1)
    assert f"Pick {pick.pk}: points is {pick.points + 1}, but the rules give {pick.points}." in audit()


@pytest.mark.parametrize("is_demo", [False, True])
def test_made_up_players_go_on_acting_in_a_running_demo_alone(eve, settings, is_demo):
    settings.ARENA_IS_DEMO = is_demo
    have_made_up_players_act([Hour.objects.last()])
    assert SealedPlan.objects.exists() == is_demo
    assert Pick.objects.exists() == is_demo

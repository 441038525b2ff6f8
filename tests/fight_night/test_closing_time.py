"""A plan or a pick that is sent as the night begins is used or refused, and a night that is resumed keeps its plans."""

from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection

from arena_site.fight_night import services
from arena_site.fight_night.coming_night import ComingNight
from arena_site.fight_night.models import Pick
from arena_site.hourly.models import SealedPlan
from arena_site.hourly.running import runner
from combat.models import Battle
from combat.rules.plans import Choice
from gladiators.rules.build import AttackType
from tests.contests.arenas import player
from tests.site import words

PATIENCE = 30
TIME_TO_OVERTAKE = 0.5
"""The other thread gets this long to finish first, which only a missing lock would let it do."""


class Killed(BaseException):
    pass


def seal(eve):
    services.seal_plan(player("dee"), eve["Bea"], Choice(AttackType.PSI, AttackType.PSI), 0)


def pick(eve):
    services.make_pick(player("eve"), "bronson", eve["Bea"].pk, eve["Boris"].pk, 0)


def in_a_thread(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


def overlapping(monkeypatch, owner, name, first, second):
    """Starts `second` while `first` is paused just after it has called `owner.name`. Returns both futures."""
    real, has_paused, may_go_on = getattr(owner, name), Event(), Event()

    def pausing(*arguments):
        result = real(*arguments)
        has_paused.set()
        assert may_go_on.wait(PATIENCE)
        return result

    monkeypatch.setattr(owner, name, pausing)
    with ThreadPoolExecutor(2) as pool:
        early = pool.submit(in_a_thread, first)
        assert has_paused.wait(PATIENCE)
        late = pool.submit(in_a_thread, second)
        wait([late], TIME_TO_OVERTAKE)
        may_go_on.set()
    return early, late


@pytest.fixture
def due(transactional_db, eve):
    eve.with_real_builds().traveller.shift(timedelta(hours=1))
    return eve


@pytest.mark.parametrize(("act", "model"), [(seal, SealedPlan), (pick, Pick)])
def test_one_that_has_been_accepted_is_used(due, monkeypatch, act, model):
    for future in overlapping(monkeypatch, ComingNight, "load", lambda: act(due), due.tick):
        future.result()
    assert model.objects.get().battle == due.title_fight()


@pytest.mark.parametrize(("act", "model"), [(seal, SealedPlan), (pick, Pick)])
def test_one_that_comes_while_the_hour_is_being_created_is_refused(due, monkeypatch, act, model):
    night, late = overlapping(monkeypatch, runner, "begin_night", due.tick, lambda: act(due))
    night.result()
    assert isinstance(late.exception(), services.Refused)
    assert not model.objects.exists()


def test_a_killed_night_refuses_every_change_and_resumes_with_the_same_plans(eve, monkeypatch):
    eve.with_real_builds()
    eve.seal("Bea", "psi", "energy")
    eve.seal("Vic", "energy")
    eve.pick("eve", "Bea", "Boris")
    real, lost = runner.save_battles, []

    def dying_in_villanova(battles, batch):
        if battles[0].weight_class == "villanova":
            lost.extend(battles)
            raise Killed
        real(battles, batch)

    with monkeypatch.context() as patch:
        patch.setattr(runner, "BATTLES_A_COMMIT", 1)
        patch.setattr(runner, "save_battles", dying_in_villanova)
        with pytest.raises(Killed):
            eve.play()
    assert Battle.objects.filter(kind="title").count() == 1
    for refused in eve.seal("Vic", "psi"), eve.seal("Vic"), eve.seal("Vera", "psi"), eve.pick("eve", "Boris", "Bea"):
        assert "Fight night has begun, so plans and picks are closed." in words(refused)

    eve.tick()
    assert eve.title_fight("villanova").plans == lost[0].plans
    assert lost[0].plans[0]["sealed"] == ["strike"]
    assert Pick.objects.get().gladiator == eve["Bea"]

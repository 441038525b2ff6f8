from datetime import timedelta

import pytest

from arena_site.accounts.models import BlockedWord, Player
from arena_site.hourly.models import Arena
from arena_site.hourly.order_services import OrderRefused, place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Hour
from gladiators.models import Gladiator
from tests import site
from tests.hourly import arenas
from tests.site import words

pytestmark = pytest.mark.usefixtures("database")


def withdraw(gladiator):
    place_order(gladiator, Instruction.WITHDRAW)


@pytest.mark.usefixtures("version_2")
def test_a_full_stable_hears_of_both_limits_and_the_time_given_is_right(settings):
    settings.ARENA_HOUSE = False
    entered = [arenas.enter("ann", hour=0) for _ in range(9)]
    arenas.run(0)
    arenas.enter("ann", hour=2)
    arenas.run(2)
    eleventh = arenas.draft("ann")
    when = r"in 20.hours, 30.minutes, from 1 Feb 2026, 15:00 UTC"
    with pytest.raises(OrderRefused, match=f"Withdraw one first. Even then you must wait. .* {when}"):
        arenas.order(eleventh, "enter", 3)
    arenas.order(entered[0], "withdraw", 3)
    with pytest.raises(OrderRefused, match=f"^You may enter 10 .* {when}"):
        arenas.order(eleventh, "enter", 3)
    with pytest.raises(OrderRefused):
        place_order(eleventh, Instruction.ENTER, arenas.at(23) - timedelta(seconds=1))
    place_order(eleventh, Instruction.ENTER, arenas.at(23))
    arenas.run(24)
    assert Gladiator.objects.get(pk=eleventh.pk).is_entered


def test_an_entry_that_the_hour_turns_down_is_told_in_the_stable_and_on_its_page(as_owner, arena):
    site.enter(arena.draft)
    place_order(arena.draft, Instruction.DECLINE_SHOTS, Hour.objects.last().starts_at)
    BlockedWord.objects.create(word="secret")
    site.play()
    for path in "/stable/", arena.draft.get_absolute_url():
        assert "could not enter in hour 7. One of its names has a word" in words(as_owner.get(path))


def test_a_paused_arena_counts_down_to_nothing_and_is_not_late_on_resuming(client, as_owner, arena, time_machine):
    site.enter(arena.draft)
    operator = site.signed_in(Player.objects.create_superuser("Boss"))
    operator.post("/admin/hourly/arena/1/change/", {"paused": "on"})
    for path in "/", "/titles/", "/titles/villanova/", "/stable/":
        assert "data-until" not in as_owner.get(path).text, path
    assert client.get("/pulse/?shown=6&paused=0")["HX-Refresh"] == "true"
    assert client.get("/?shown=6&paused=1", headers=site.HTMX).status_code == 204

    time_machine.move_to(Hour.objects.last().starts_at + timedelta(hours=30.5))
    operator.post("/admin/hourly/arena/1/change/", {})
    assert not Arena.is_paused()
    assert client.get("/healthz").status_code == 200
    assert "running late" not in client.get("/").text
    time_machine.shift(timedelta(minutes=12))
    assert client.get("/healthz").status_code == 503
    assert "data-until" not in client.get("/").text

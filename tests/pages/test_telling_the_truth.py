"""Pages claim only what is so."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from arena_site.accounts.models import BlockedWord, Player
from arena_site.hourly.expecting import Change, Leavers
from arena_site.hourly.models import Arena, Order, Standing
from arena_site.hourly.ordering import OrderRefused, cancel_order, place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Hour
from gladiators.models import Gladiator
from tests import site
from tests.hourly import arenas
from tests.site import words
from titles.championships import championships
from titles.rules.classes import WeightClass


def withdraw(gladiator):
    place_order(gladiator, Instruction.WITHDRAW)


def changes_to_forecasts(gladiators):
    leavers, lines = Leavers(), Standing.objects.on_board("overall").filter(gladiator__in=gladiators)
    return {line.gladiator_id: change for line in lines if (change := leavers.change_to(line))}


def test_odds_that_count_luck_dice_show_them(client, arena):
    panel = words(client.post("/build/odds/", site.form(), headers=site.HTMX))
    assert re.search(r"Against the champions .* Villanova 1 Luck \d+%", panel)


class TestForecasts:
    @pytest.fixture
    def three(self, settings):
        """Best first."""
        settings.ARENA_HOUSE = False
        for name in "ann", "bob", "cyd":
            arenas.enter(name, arenas.QUICK if name == "ann" else arenas.SLOW)
        arenas.run(0)
        return [line.gladiator for line in Standing.objects.on_board("overall")]

    def test_withdrawals_are_taken_into_account_at_once(self, client, three):
        first, second, last = three
        assert "As things stand, it challenges" in words(client.get(last.get_absolute_url()))
        withdraw(first)
        assert changes_to_forecasts(three) == {first.pk: Change.LEAVES, second.pk: Change.NOBODY_LEFT}
        withdraw(second)
        assert "all above it that it may meet are leaving" in words(client.get(last.get_absolute_url()))
        assert "It leaves the arena at the next hour" in words(client.get(second.owner.get_absolute_url()))
        cancel_order(Order.objects.pending().last())
        assert "As things stand, it challenges" in words(client.get(last.get_absolute_url()))

    def test_a_stablemate_or_one_met_ten_times_is_no_opponent(self, three, monkeypatch):
        first, second, last = three
        withdraw(first)
        Standing.objects.filter(gladiator=second).update(owner=last.owner)
        assert changes_to_forecasts([last]) == {last.pk: Change.NOBODY_LEFT}
        Standing.objects.filter(gladiator=second).update(owner=second.owner)
        assert changes_to_forecasts([last]) == {}
        for module in "arena_site.hourly.expecting", "combat.rules.meetings":
            monkeypatch.setattr(f"{module}.MOST_MEETINGS", last.appearances.filter(opponent=second).count())
        assert changes_to_forecasts([last]) == {last.pk: Change.NOBODY_LEFT}

    def test_the_house_withdraws_its_veterans_unless_they_are_held(self, arena):
        Standing.objects.update(draws=F("draws") + 60)
        lines = Standing.objects.on_board("overall").filter(owner=None)
        changes = changes_to_forecasts([line.gladiator for line in lines])
        assert {line.next for line in lines if changes.get(line.gladiator_id) is Change.LEAVES} >= {"challenges"}
        assert [changes.get(line.gladiator_id) for line in lines if line.champion] in ([None], [])

    def test_a_bout_whose_fighter_is_withdrawing_is_not_promised(self, client, arena):
        leaver, other = (corner.gladiator for corner in championships([WeightClass.VILLANOVA])[0].corners)
        Order.objects.create(gladiator=leaver, instruction="withdraw", placed_at=Hour.objects.last().starts_at)
        assert "this bout is off" in words(client.get("/titles/villanova/"))
        assert "Withdrawing" in words(client.get("/"))
        assert "Its opponent is withdrawing" in words(client.get(other.get_absolute_url()))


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
    with pytest.raises(OrderRefused, match=f"^A player may enter 10 .* {when}"):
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
        assert "turned down in hour 7. One of its names has a word" in words(as_owner.get(path))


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
    assert (client.get("/healthz").status_code, "running late" in client.get("/").text) == (200, False)
    time_machine.shift(timedelta(minutes=12))
    assert (client.get("/healthz").status_code, "data-until" in client.get("/").text) == (503, False)


def test_every_list_names_the_owner(client, arena):
    other = arena.gladiator.appearances.last().opponent
    lists = ["/hours/5/", "/hall-of-fame/", "/exhibitions/?q=dame", other.get_absolute_url(), "/scoreboard/?q=dame"]
    shown = [words(client.get(path)) for path in lists]
    shown.append(words(client.post("/build/odds/", site.form(rival="dame"), headers=site.HTMX)))
    for text in shown:
        assert len(re.findall("Dame Fortune(?! in round)", text)) == len(
            re.findall(r"Dame Fortune (by|\w+ (champion )?·) Livia", text)
        )
    assert sum("Dame Fortune" in text for text in shown) >= 4


def test_sorting_and_filtering_keep_what_was_chosen(as_owner, arena):
    assert '<input type="hidden" name="mine" value="1">' in as_owner.get("/scoreboard/?mine=1").text
    assert 'href="?sort=wins&amp;mine=1"' in as_owner.get("/scoreboard/?sort=wins").text
    opponent = arena.gladiator.appearances.first().opponent
    page = as_owner.get(f"{arena.gladiator.get_absolute_url()}?opponent={opponent.pk}")
    assert f'<input type="hidden" name="opponent" value="{opponent.pk}">' in page.text
    assert f"Battles against {opponent.name}" in words(page)


def test_filtering_by_a_private_draft_does_not_name_it(client, arena):
    assert "Secret Plan" not in client.get(f"{arena.gladiator.get_absolute_url()}?opponent={arena.draft.pk}").text


def test_olympus_takes_an(as_owner, arena):
    Standing.objects.update(weight_class="olympus")
    assert as_owner.get(arena.gladiator.get_absolute_url()).context["description"].startswith("An Olympus gladiator")

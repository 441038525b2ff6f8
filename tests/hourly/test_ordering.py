import pytest

from arena_site.hourly.models import Giver, Order
from arena_site.hourly.order_services import OrderRefused, cancel_order, coming_hour, remove_from_arena
from arena_site.hourly.rules.orders import Refusal
from combat.models import Record
from gladiators.models import Gladiator, Stage
from tests.hourly import arenas
from tests.hourly.arenas import at, draft, enter, order, run

pytestmark = pytest.mark.usefixtures("no_house")


def stage(gladiator):
    return Gladiator.objects.get(pk=gladiator.pk).stage


def pending():
    return [each.instruction for each in Order.objects.pending()]


def refusal(gladiator, instruction, hour):
    with pytest.raises(OrderRefused) as refused:
        order(gladiator, instruction, hour)
    return refused.value.refusal


def test_an_order_to_enter_locks_the_build_and_waits_for_the_next_hour():
    gladiator = enter("ann", hour=1)
    run(0.9)
    assert stage(gladiator) == Stage.LOCKED
    run(1)
    assert stage(gladiator) == Stage.ENTERED
    assert pending() == []


def test_an_order_given_twice_counts_once():
    gladiator = enter("ann")
    for instruction in "enter", "decline_shots", "decline_shots", "withdraw", "withdraw":
        order(gladiator, instruction, 0)
    assert pending() == ["enter", "decline_shots", "withdraw"]


def test_orders_take_effect_in_the_sequence_given_even_if_the_clock_steps_back():
    first, second = draft("ann"), draft("ann")
    order(second, "enter", 1)
    order(first, "enter", 0)
    order(second, "withdraw", 0)
    run(0)
    run(1)
    assert [(each["gladiator"], each["order"]) for each in arenas.exported()[-1]["orders"]] == [
        (second.pk, "enter"),
        (first.pk, "enter"),
        (second.pk, "withdraw"),
    ]


def test_cancelling_an_entry_frees_the_draft_and_drops_its_other_orders():
    gladiator = enter("ann")
    order(gladiator, "decline_shots", 0)
    assert cancel_order(Order.objects.get(instruction="enter"))
    assert stage(gladiator) == Stage.DRAFT
    assert pending() == []


def test_an_order_that_took_effect_cannot_be_cancelled():
    gladiator = enter("ann")
    stale = Order.objects.get()
    run(0)
    assert not cancel_order(stale)
    assert stage(gladiator) == Stage.ENTERED


def test_a_standing_order_is_stored_only_if_it_changes_something():
    gladiator = enter("ann")
    run(0)
    for instruction, left in ("take_shots", []), ("decline_shots", ["decline_shots"]), ("take_shots", []):
        order(gladiator, instruction, 1)
        assert pending() == left
    for hour, instruction in (1, "decline_shots"), (2, "take_shots"):
        order(gladiator, instruction, hour)
        run(hour)
        assert Record.objects.get().takes_title_shots == (instruction == "take_shots")


def test_only_a_draft_can_enter_and_a_withdrawal_is_for_good():
    gladiator = draft("ann")
    assert refusal(gladiator, "withdraw", 0) is refusal(gladiator, "decline_shots", 0) is Refusal.NOT_IN_ARENA
    order(gladiator, "enter", 0)
    run(0)
    assert refusal(gladiator, "enter", 1) is Refusal.ALREADY_ENTERED
    order(gladiator, "withdraw", 1)
    run(1)
    assert refusal(gladiator, "enter", 2) is Refusal.ALREADY_ENTERED
    assert refusal(gladiator, "withdraw", 2) is Refusal.NOT_IN_ARENA


@pytest.mark.usefixtures("version_2")
def test_a_player_has_ten_places_and_a_withdrawal_frees_one():
    stable = [enter("ann") for _ in range(10)]
    eleventh = draft("ann")
    assert refusal(eleventh, "enter", 0) is Refusal.STABLE_FULL
    run(0)
    assert refusal(eleventh, "enter", 30) is Refusal.STABLE_FULL
    assert stage(eleventh) == Stage.DRAFT
    order(stable[0], "withdraw", 30)
    order(eleventh, "enter", 30)
    run(30)
    assert stage(eleventh) == Stage.ENTERED
    arenas.checked()


@pytest.mark.usefixtures("version_2")
def test_the_hour_refuses_an_entry_whose_place_was_taken_back():
    stable = [enter("ann") for _ in range(10)]
    run(0)
    order(stable[0], "withdraw", 30)
    eleventh = enter("ann", hour=30)
    cancel_order(Order.objects.get(instruction="withdraw"))
    run(30)
    assert stage(eleventh) == Stage.DRAFT
    assert eleventh.orders.get().refusal == Refusal.STABLE_FULL
    assert arenas.checked()["enter"] == 10


@pytest.mark.usefixtures("version_2")
def test_a_player_enters_ten_in_any_24_hours():
    for gladiator in [enter("ann") for _ in range(10)]:
        order(gladiator, "withdraw", 0)
    eleventh = draft("ann")
    assert refusal(eleventh, "enter", 0) is Refusal.TOO_MANY_ENTRIES
    run(0)
    assert refusal(eleventh, "enter", 23) is Refusal.TOO_MANY_ENTRIES
    order(eleventh, "enter", 24)
    run(24)
    assert arenas.checked()["enter"] == 11


def test_an_operator_withdraws_the_entered_and_sends_the_waiting_back_to_draft():
    entered = enter("ann")
    run(0)
    order(entered, "withdraw", 1)
    waiting = enter("ann", hour=1)
    remove_from_arena(entered)
    remove_from_arena(waiting)
    assert list(Order.objects.pending().values_list("gladiator", "giver")) == [(entered.pk, Giver.OPERATOR)]
    assert stage(waiting) == Stage.DRAFT


def test_an_operator_can_withdraw_the_houses_own(settings, time_machine):
    settings.ARENA_HOUSE = True
    run(0)
    time_machine.move_to(at(0.5))
    remove_from_arena(Gladiator.objects.earliest("pk"))
    run(1)
    assert Record.objects.in_arena().count() == 23
    assert list(arenas.differences()) == []


def test_the_coming_hour_is_after_the_last_even_if_the_clock_was_set_back():
    assert coming_hour(at(0.5), None) == at(1)
    assert coming_hour(at(0.5), run(5)[0]) == at(6)

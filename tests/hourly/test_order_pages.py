import pytest

from arena_site.hourly.models import Order
from arena_site.hourly.order_services import remove_from_arena
from tests import site

pytestmark = pytest.mark.usefixtures("database")


def order(client, gladiator, instruction):
    return client.post(f"/gladiators/{gladiator.pk}/orders/", {"instruction": instruction}, follow=True)


def cancel(client, gladiator, instruction):
    return client.post(f"/gladiators/{gladiator.pk}/orders/{instruction}/cancel/", follow=True)


def test_a_double_click_enters_once_and_offers_an_exhibition(as_owner, owner):
    draft = site.draft(owner)
    order(as_owner, draft, "enter")
    page = order(as_owner, draft, "enter").text
    assert Order.objects.count() == 1
    for words in "It enters the arena at the next hour.", "data-until", "Fight an exhibition", ">Cancel<":
        assert words in page
    assert "notice error" not in page


def test_cancelling_unlocks_the_draft(as_owner, owner):
    draft = site.enter(site.draft(owner))
    assert as_owner.get(f"/build/{draft.pk}/").status_code == 302
    assert "That is canceled." in cancel(as_owner, draft, "enter").text
    assert as_owner.get(f"/build/{draft.pk}/").status_code == 200


def test_orders_wait_for_the_hour_and_cannot_be_cancelled_after_it(as_owner, arena):
    page = order(as_owner, arena.gladiator, "decline_shots").text
    assert "starts declining title shots" in page
    assert "set to <b>take</b>" in page
    site.play()
    page = cancel(as_owner, arena.gladiator, "decline_shots").text
    assert "already happened" in page
    assert "set to <b>decline</b>" in page


def test_an_owner_cannot_cancel_an_operators_withdrawal(as_owner, arena):
    remove_from_arena(arena.gladiator)
    cancel(as_owner, arena.gladiator, "withdraw")
    site.play()
    assert "It withdrew in" in as_owner.get(arena.gladiator.get_absolute_url()).text


@pytest.mark.usefixtures("version_2")
def test_the_eleventh_entry_is_told_why(as_owner, owner):
    for _ in range(10):
        site.enter(site.draft(owner))
    assert "Withdraw one first" in order(as_owner, site.draft(owner), "enter").text


@pytest.mark.parametrize("instruction", ["", "explode"])
def test_unknown_orders_are_refused(as_owner, owner, instruction):
    assert order(as_owner, site.draft(owner), instruction).status_code == 400

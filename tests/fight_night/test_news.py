"""What players and clubs are told of a fight night, and of a career's turns."""

import pytest

from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.headlines import Headline
from arena_site.news.inbox import timeline
from arena_site.news.models import Delivery, Item, Outlet, Topic
from arena_site.notifications.outbox import message
from combat.models import Record
from tests.contests.arenas import as_, club
from tests.fight_night.arenas import skip_the_night
from tests.site import words


def told(topic):
    return [Headline(item).say() for item in Item.objects.filter(topic=topic).exclude(player=None).order_by("pk")]


def test_everyone_on_the_bill_is_told_once_and_it_is_taken_down_after_the_night(eve):
    eve.close_again()
    assert sorted(line.split()[0] for line in told(Topic.ON_THE_BILL)) == ["Bea", "Boris", "Val", "Vera", "Vic"]
    assert told(Topic.ON_THE_BILL)[0] == (
        "Bea is in the line-up for the Bronson title on fight night, 31 Jan 2026, 19:00 UTC. "
        "You can choose its plan until then."
    )
    eve.play()
    assert told(Topic.ON_THE_BILL) == []


def test_nobody_is_told_until_a_few_hours_before(eve, settings):
    settings.ARENA_FIGHT_NIGHT = 1
    eve.play(2)
    assert told(Topic.ON_THE_BILL) == []
    eve.play()
    assert sorted(line.split()[0] for line in told(Topic.ON_THE_BILL)) == ["Bea", "Boris", "Vera", "Vic"]


def test_a_club_and_its_hook_get_the_bill_and_then_one_summary(eve):
    office = club("ann", "bob")
    hook = Outlet.objects.create(club=office, kind="hook", url="https://discord.com/api/webhooks/1/a", site="http://a")

    def sent():
        lines = timeline(list(Item.objects.filter(deliveries__outlet=hook).to_tell()))
        Delivery.objects.all().delete()
        return [line.replace("`", "") for line in message(hook, lines)]

    eve.close_again()
    assert sent() == [
        "Fight night is on 31 Jan 2026, 19:00 UTC. The line-up so far:\n"
        "Bea (dee) meets Boris (bob) for the Bronson title.\n"
        "Vic (bob) or Val (cy) meets Vera (ann) for the Villanova title. [Open](http://a/fight-night/)"
    ]
    eve.close_again()
    assert sent() == []
    eve.play(2)
    assert sent() == [
        "Fight night is over.\nBoris (bob) beat Bea (dee) to earn the Bronson belt!\n"
        "Vic (bob) beat Vera (ann) to take the Villanova title. [Open](http://a/fight-night/2/)"
    ]
    page = words(skip_the_night(as_("ann")).get(office.get_absolute_url()))
    assert "Boris (bob) beat Bea (dee)" in page
    assert "The line-up so far" not in page


def test_an_owner_is_asked_about_a_shot_with_the_odds_and_what_each_answer_means(client, eve):
    dee, profile = as_("dee"), eve["Bea"].get_absolute_url()
    assert told(Topic.OFFERED) == [
        "Bea is offered a shot at the Bronson title on fight night, 31 Jan 2026, 19:00 UTC. Take it or decline it."
    ]
    assert f"{profile}#shot" in dee.get("/news/").text
    assert "#shot" not in dee.get("/stable/").text
    asked = words(dee.get(profile))
    assert "Your chance to win is 0%, and to lose 100%." in asked
    assert "After 6 more fights it moves up" in asked
    assert "Take the title shot?" not in words(client.get(profile)) + words(
        as_("bob").get(eve["Boris"].get_absolute_url())
    )

    answered = words(dee.post(f"{profile}orders/", {"instruction": "decline_shots"}, follow=True))
    assert "You have chosen to decline the shot." in answered
    eve.play()
    assert eve["Boris"].reigns.get().title_wins == 2
    assert "Bea" not in " ".join(told(Topic.OFFERED))
    assert "Take the title shot?" in words(skip_the_night(dee).get(profile))


def test_one_within_a_win_of_the_champion_is_not_asked(eve):
    eve.set_record("Bea", 13, 2)
    eve.close_again()
    assert told(Topic.OFFERED) == []
    assert "Take the title shot?" not in words(as_("dee").get(eve["Bea"].get_absolute_url()))


def test_a_new_champions_owner_hears_of_its_hunter_and_what_they_can_do_about_it(eve, settings):
    settings.ARENA_HOUSE = True
    eve.play(4)
    hunters = Record.objects.exclude(prey=None).order_by("entry")
    assert [(each.entered_in_id, each.prey) for each in hunters] == [(2, [eve["Boris"].pk]), (3, [eve["Vic"].pk])]
    item = Item.objects.get(topic=Topic.HUNTED, gladiator=eve["Vic"])
    assert item.is_big
    assert "to beat Vic. Your chance against it is " in Headline(item).say()
    assert "you can outguess it with a plan" in Headline(item).say()
    assert Headline(item).url == item.hunter.get_absolute_url()


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_champion_is_hunted_even_if_it_withdraws_in_that_hour_and_never_without_the_house(eve, settings, gives_up):
    settings.ARENA_HOUSE = gives_up
    place_order(eve["Boris"], Instruction.WITHDRAW)
    eve.play()
    assert Record.objects.exclude(prey=None).count() == gives_up

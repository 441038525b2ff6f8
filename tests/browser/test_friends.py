import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Appearance, Battle
from tests import site
from tests.browser.test_contests import build, clock, phone, press, refresh
from tests.browser.test_playing import sign_up
from tests.contests.arenas import player

__all__ = ["clock", "phone"]


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_an_invitation_from_link_to_the_clubs_first_league(phone, scripts, clock, settings):
    settings.ARENA_SIGNUPS = "invite"
    ann, friend = phone("Ann"), phone()
    ann.goto("/clubs/")
    ann.get_by_label("Club name").fill("The Office")
    press(ann, "Start it")
    friend.goto(ann.locator(".to-copy samp").inner_text())
    press(friend, "Sign up and join")
    sign_up(friend)
    expect(friend.locator(".poster")).to_contain_text("2 members")

    press(ann, "Start a weekly league")
    expect(ann.get_by_role("status")).to_have_text("The weekly league is on.")
    friend.goto("/")
    for page, name, speed in (ann, "Tortoise", 1), (friend, "Hare", 2):
        press(page, "Weekly League 1")
        press(page, "Build an entry")
        build(page, name, speed)
        press(page, "Seal it")
        expect(page.locator("#sealed")).to_contain_text(name)
    clock.wait(47)
    clock.play()
    refresh(friend, scripts)
    press(friend, "Skip to the results")
    expect(friend.locator(".winner")).to_contain_text("You have won!")
    press(friend, "The Office")
    expect(friend.locator("#grid")).to_contain_text(re.compile(r"Ann\s+0–1\s+2. Newcomer\s+1–0"))
    expect(friend.locator("#news")).to_contain_text("Newcomer won Weekly League 1!")


@pytest.mark.parametrize("scripts", [True])
@pytest.mark.usefixtures("version_2")
def test_a_return_after_30_hours_with_ten_gladiators(phone, clock, settings):
    settings.ARENA_HOUSE = True
    page = phone("Ann")
    for number in range(10):
        place_order(
            site.draft(player("Ann"), ["duelist", "cannon"][number % 2], name=f"No. {number}"), Instruction.ENTER
        )
    clock.play()
    page.goto("/")
    expect(page.locator("#totals")).to_be_visible()
    page.goto("/rules/")
    missed = Appearance.objects.filter(gladiator__owner=player("Ann"), battle__gt=Battle.objects.latest("pk").pk)
    clock.play(30)
    results, count = Counter(missed.values_list("gladiator__name", "result")), missed.count()
    assert count > 200

    page.goto("/")
    assert page.locator("#story").bounding_box()["height"] <= 740
    page.get_by_role("link", name="all your news").click()
    for _ in range(2):
        expect(page.locator("#totals")).to_contain_text(f"{count} fights")
        for name in (f"No. {number}" for number in range(10)):
            record = "–".join(str(results[name, result]) for result in ("win", "loss", "draw"))
            expect(page.locator(".tallies tr", has_text=name)).to_contain_text(record)
        page.reload()

import json
import re

import pytest
from playwright.sync_api import expect

from gladiators.models import Gladiator
from tests import examples, site


def sign_up(page):
    page.get_by_label("Name", exact=True).fill("Newcomer")
    page.get_by_label("Password", exact=True).fill(site.PASSWORD)
    page.get_by_label("Password (again)").fill(site.PASSWORD)
    page.get_by_role("button", name="Sign up").click()


@pytest.mark.smoke
def test_from_sign_up_to_reading_its_own_gladiators_battle(tab):
    site.play()
    page = tab()
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    sign_up(page)
    page.get_by_label("Gladiator name").fill("Captain Browser")
    page.get_by_role("button", name="Raise Defense").click()
    expect(page.locator("#points")).to_have_text("720")
    page.get_by_role("button", name="Save draft").click()
    page.get_by_role("button", name="Enter the arena").click()
    expect(page.locator(".countdown")).to_have_text(re.compile(r"That is (in \d+:\d\d|now)"))
    page.get_by_role("link", name="Fight an exhibition").click()
    expect(page.locator("h1")).to_contain_text("Exhibition")

    page.goto("/")
    site.play()
    page.get_by_role("link", name="all your news").click()
    page.get_by_role("link", name="Latest", exact=True).click()
    expect(page.locator("#log")).to_contain_text("Captain Browser")


def test_typing_keeps_focus_and_every_keystroke_while_replies_are_slow(tab):
    page, held = tab(), []
    page.goto("/build/")
    expect(page.locator("#win-chance")).to_be_visible()
    before = page.locator("#win-chance").inner_text()
    page.route("**/build/odds/", lambda route: held.append(route))
    name, health = page.get_by_label("Gladiator name"), page.get_by_label("Health", exact=True)
    name.press_sequentially("Patient Typist", delay=70)
    expect(name).to_be_focused()
    for level in "900", "100":
        health.fill(level)
        page.wait_for_timeout(600)
    assert len(held) == 1
    held[0].continue_()
    page.unroute("**/build/odds/")
    for route in held[1:]:
        route.continue_()
    expect(page.locator("#win-chance")).not_to_have_text(before)
    expect(page.locator("#odds")).to_contain_text("122 points are unspent")
    expect(page.locator("#points")).to_have_text("598")
    expect(page.locator("#health-error")).to_be_empty()
    expect(health).to_be_focused()
    expect(name).to_have_value("Patient Typist")


def test_adding_and_removing_attacks(tab):
    page = tab()
    page.goto("/build/")
    page.get_by_label("Same levels for all").uncheck()
    page.get_by_role("button", name="Remove").last.click()
    expect(page.get_by_label("Attack name")).to_have_count(1)
    page.get_by_label("Power", exact=True).fill("30")
    expect(page.locator("#another")).to_contain_text("Another costs 53 points")
    page.get_by_role("button", name="Add an attack").click()
    expect(page.locator(".attack").nth(1)).to_be_focused()
    expect(page.locator("legend").nth(1)).to_contain_text("size 264, costs only 53")
    expect(page.get_by_label("Power", exact=True).nth(1)).to_have_value("30")
    expect(page.locator("#spending")).to_contain_text("The others cost 1 × ⅕ of that, which rounds up to 53.")
    page.get_by_label("Attack name").nth(1).fill("Keeper")
    page.get_by_label("Attack name").nth(1).press("Enter")
    page.get_by_role("button", name="Remove").first.click()
    expect(page.get_by_label("Attack name")).to_have_count(1)
    expect(page.get_by_label("Attack name")).to_have_value("Keeper")
    expect(page.locator("legend")).to_contain_text("Attack 1")
    page.get_by_role("button", name="Suggest a name").click()
    expect(page.get_by_label("Attack name")).not_to_have_value("Keeper")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#attacks-error")).to_contain_text("at least one attack")


def test_a_visitors_imported_build_survives_signing_up(tab):
    page = tab()
    page.goto("/build/")
    page.get_by_text("Share, download or import").click()
    page.get_by_label("Upload a build file").set_input_files(examples.build_path("hammer"))
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_label("Gladiator name")).to_have_value("Hammer")
    page.get_by_text("Share, download or import").click()
    page.get_by_label("Or paste its JSON").fill(f"```json\n{json.dumps(examples.build_data('juggler'))}\n```")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_label("Gladiator name")).to_have_value("Juggler")

    page.get_by_role("button", name="Sign up", exact=True).click()
    sign_up(page)
    page.get_by_text("What would 24 points do?").click()
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#steps tbody tr")).to_have_count(10)
    page.get_by_role("button", name="Save draft").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Juggler")
    assert Gladiator.objects.get().build == examples.build("juggler")


def test_unsaved_work_outlasts_a_new_token_a_huge_file_and_a_reload(tab):
    page, warnings = tab(site.player("Livia")), []
    page.goto("/build/")
    page.evaluate("document.cookie = 'csrftoken=' + 'a'.repeat(32) + '; path=/'")
    page.get_by_label("Health", exact=True).fill("221")
    expect(page.locator("#points")).to_have_text("719")
    page.get_by_text("Share, download or import").click()
    page.get_by_label("Upload a build file").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": b" " * 2**21}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#paste-error")).to_contain_text("over 64 KB")

    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.wait_for_timeout(1100)
    page.evaluate("location.reload()")
    page.get_by_label("Gladiator name").fill("Still Here")
    page.get_by_role("button", name="Save draft").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Still Here")
    assert warnings == ["beforeunload"]
    assert Gladiator.objects.get().build.health == 221


def test_a_waiting_gladiators_page_follows_it_into_the_arena(tab):
    gladiator = site.enter(site.draft(site.player("Livia")))
    page = tab(gladiator.owner)
    page.goto(gladiator.get_absolute_url())
    site.play()
    expect(page.locator(".identity-poster .stats")).to_contain_text("Rank")

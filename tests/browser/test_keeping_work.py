"""What a player has made is neither lost nor sent by accident, in the ways that only a browser shows."""

import re

import pytest
from playwright.sync_api import expect

from arena_site.contests.models import Answer, Contest
from combat.models import Battle
from gladiators.models import Gladiator
from tests import site
from tests.browser.test_mishaps import PHONE, button, middle
from tests.contests import arenas as contests


@pytest.fixture
def clock(transactional_db, settings, time_machine):
    settings.ARENA_HOUSE = False
    clock = contests.Clock(time_machine)
    clock.tick()
    return clock


def powers(page):
    return page.get_by_label("Power", exact=True).evaluate_all("all => all.map(each => each.value)")


@pytest.mark.parametrize("is_changed", [False, True])
def test_the_headers_sign_in_sends_nothing_and_carries_a_new_look(tab, clock, is_changed):
    site.player("Ann")
    page = tab()
    page.goto("/puzzle/")
    if is_changed:
        page.get_by_text("Its name and look").click()
        page.get_by_text("Choose its look").click()
        page.get_by_label("Suit").press("Home")
        page.get_by_label("Trim").press("End")
    button(page, "Sign in").click()
    page.locator("[name=login]").fill("Ann")
    page.locator("[name=password]").fill(site.PASSWORD)
    page.keyboard.press("Enter")
    expect(button(page, "Save this score")).to_be_visible()
    assert page.get_by_text("as you left it").count() == is_changed
    assert Answer.objects.count() == 0
    if is_changed:
        expect(page.get_by_label("Trim")).to_have_value("359")


def test_yesterdays_build_is_offered_and_not_put_into_todays_puzzle(tab, clock):
    page = tab(site.player("Ann"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/puzzle/")
    page.get_by_text("Its name and look").click()
    page.get_by_label("Gladiator name").fill("Old News")
    clock.next_day()
    page.get_by_label("Health", exact=True).fill("2")  # the answer to it sets the page's clock
    expect(button(page, "Save this build as a draft")).to_be_visible()
    expect(page.locator("[value=save]:visible")).to_have_count(1)
    page.reload()
    expect(page.locator("#left-unsaved")).to_contain_text("Old News")
    expect(page.get_by_label("Gladiator name")).not_to_have_value("Old News")


def test_what_was_typed_is_kept_by_pagehide_alone(tab):
    page = tab()
    page.goto("/build/")
    kept = page.get_by_label("Gladiator name").evaluate("""(name) => {
        name.value = "Last Words";
        name.dispatchEvent(new Event("input", { bubbles: true }));
        dispatchEvent(new Event("pagehide"));
        return history.state.typed.values.name;
    }""")
    assert kept == "Last Words"


def test_same_levels_for_all_can_be_undone_even_after_a_reload(tab):
    page = tab(**PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/?start=blur")
    page.get_by_label("Same levels for all").uncheck()
    page.get_by_label("Power", exact=True).last.fill("3")
    before = powers(page)
    for undo in (
        lambda: page.get_by_label("Same levels for all").uncheck(),
        lambda: (page.reload(), button(page, "Undo").click()),
    ):
        page.get_by_label("Same levels for all").check()
        assert set(powers(page)) == {before[0]}
        undo()
        assert powers(page) == before
        expect(page.get_by_label("Same levels for all")).not_to_be_checked()


def test_a_level_is_read_as_it_was_typed(tab):
    page = tab()
    page.goto("/build/")
    health = page.get_by_label("Health", exact=True)
    health.fill("")
    health.press_sequentially("12,5")
    expect(page.locator("#health-error")).to_contain_text('"12,5" is not a number')
    health.fill("४२")
    expect(page.locator("#spending")).to_contain_text("Health 42")
    health.fill("9")
    health.press("ArrowUp")
    expect(page.locator("#spending")).to_contain_text("Health 10")


def test_without_javascript_an_opponent_is_found_and_a_new_attack_is_in_view(tab):
    site.enter(site.draft(site.player("Ann"), name="Dame Fortune"))
    site.play()
    page = tab(java_script_enabled=False, **PHONE)
    for search in lambda: page.keyboard.press("Enter"), lambda: button(page, "Find").click():
        page.goto("/build/")
        page.get_by_text("Find an opponent to pin").click()
        page.get_by_label("Against any gladiator").fill("fortune")
        search()
        expect(page.locator("#found")).to_contain_text("Dame Fortune")
        expect(page.locator("#rival")).to_be_in_viewport()
    button(page, "Add an attack").click()
    expect(page.locator("#new-attack")).to_be_in_viewport()


def test_a_double_tap_on_rematch_sends_nothing_by_itself(tab, clock):
    fought = contests.duel()
    page = tab(contests.player("Bob"), **PHONE)
    page.goto(f"{fought.get_absolute_url()}?result=1")
    page.touchscreen.tap(*middle(page.get_by_role("link", name="Rematch")))
    expect(button(page, "Seal this entry")).to_be_visible()
    assert page.evaluate("memory.read('tap')"), "the next page must know of the first tap"
    page.wait_for_timeout(500)
    button(page, "Seal this entry").dblclick()
    expect(button(page, "Seal it as it is")).to_be_visible()
    assert Contest.objects.duels().taking_entries().count() == 0
    page.wait_for_timeout(500)
    button(page, "Seal it as it is").dblclick()
    expect(page.get_by_text("Your sealed entry")).to_be_visible()
    assert Contest.objects.duels().taking_entries().count() == 1


def test_copy_copies_where_there_is_no_clipboard_object(tab, clock):
    office = contests.club("Ann")
    page = tab(office.founder)
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto(office.get_absolute_url())
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    page.goto("/clubs/")
    page.get_by_label("Club name").press("Control+V")
    expect(page.get_by_label("Club name")).to_have_value(re.compile(f"^http.*{office.invitation_path}$"))


def test_the_to_do_list_is_fresh_after_back(tab, clock):
    waiting = contests.challenge("Bob", "Ann")
    page = tab(contests.player("Ann"))
    page.goto("/")
    page.get_by_role("link", name="Answer", exact=True).click()
    Contest.objects.filter(pk=waiting.pk).update(state="declined")
    page.go_back()
    expect(page.locator("#next-step")).to_be_visible()
    expect(page.get_by_role("link", name="Answer", exact=True)).to_have_count(0)


def test_the_turning_point_is_no_countdown(tab):
    site.play(2)
    page = tab()
    for battle in Battle.objects.order_by("pk")[:9]:
        page.goto(battle.get_absolute_url())
        page.locator("#to-end").click()
        page.wait_for_selector(".chart")
        if page.locator("#turning-point").count():
            break
    page.wait_for_timeout(1200)  # countdowns tick twice a second
    expect(page.locator("#turning-point")).to_contain_text("The turning point")


@pytest.fixture
def phone(tab):
    page = tab(site.player("Ann"), **PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def leave_unsaved(page, address, name):
    page.goto(address)
    page.get_by_label("Gladiator name").fill(name)
    page.locator("#defense").fill("3")
    page.goto("/stable/")


@pytest.mark.parametrize("undo", ["#undo", "#replaced button"])
def test_bringing_a_build_back_can_be_undone_with_the_name_and_motto_that_were_on_the_page(phone, undo):
    leave_unsaved(phone, "/build/", "Earlier")
    phone.goto("/build/")
    name, motto = phone.get_by_label("Gladiator name"), phone.get_by_label("Motto")
    name.fill("Later")
    motto.fill("My words")
    phone.locator("#defense").fill("4")
    button(phone, "Bring it back").tap()
    expect(name).to_have_value("Earlier")
    expect(motto).to_have_value("My words")
    expect(phone.locator("#defense")).to_have_value("3")
    phone.wait_for_timeout(500)
    phone.locator(undo).tap()
    expect(name).to_have_value("Later")
    expect(phone.locator("#defense")).to_have_value("4")
    expect(button(phone, "Redo")).to_be_visible()


def test_a_drafts_change_that_is_brought_back_to_a_new_build_is_saved_as_a_new_draft(phone):
    draft = site.draft(contests.player("Ann"))
    leave_unsaved(phone, f"/build/{draft.pk}/", "Changed")
    phone.goto("/build/")
    button(phone, "Bring it back").tap()
    expect(phone.get_by_label("Gladiator name")).to_have_value("Changed")
    button(phone, "Save draft").tap()
    expect(phone.locator("h1")).to_have_text("Changed")
    assert list(Gladiator.objects.order_by("pk").values_list("name", flat=True)) == ["Duelist", "Changed"]
    phone.goto("/build/")
    expect(phone.get_by_text("Pick a style")).to_be_visible()
    expect(phone.locator("#left-unsaved")).to_be_hidden()


def test_neither_the_puzzle_nor_another_build_pushes_out_one_that_was_left_unsaved(phone, clock):
    leave_unsaved(phone, "/build/", "My Own")
    contests.with_an_easy_boss()
    for number in range(9):
        phone.goto("/puzzle/")
        phone.locator("#defense").fill(str(number))
    phone.goto("/build/")
    expect(phone.locator("#left-unsaved")).to_contain_text("My Own")
    phone.get_by_label("Gladiator name").fill("Saved")
    button(phone, "Save draft").tap()
    expect(phone.locator("h1")).to_have_text("Saved")
    phone.goto("/build/")
    expect(phone.locator("#left-unsaved")).to_contain_text("My Own")


def test_two_taps_on_forget_or_on_bring_it_back_do_it_once_and_the_build_that_was_replaced_stays_on_offer(phone):
    def tap_twice(name):
        place = middle(button(phone, name))
        phone.touchscreen.tap(*place)
        phone.wait_for_timeout(120)
        phone.touchscreen.tap(*place)

    for name in "First", "Second":
        leave_unsaved(phone, "/build/", name)
    phone.goto("/build/")
    phone.get_by_label("Gladiator name").fill("Third")
    tap_twice("Forget it")
    expect(phone.locator("#left-unsaved")).to_contain_text("First")
    tap_twice("Bring it back")
    expect(phone.locator("#replaced")).to_contain_text("It is back")
    expect(phone.get_by_label("Gladiator name")).to_have_value("First")
    phone.goto("/stable/")
    assert phone.evaluate("memory.unsaved().map((each) => each.values.name)") == ["First", "Third"]


def test_a_build_that_is_brought_back_has_this_pages_limits(phone):
    leave_unsaved(phone, "/duels/new/light-blows/?start=blur", "Light")
    phone.goto("/build/")
    button(phone, "Bring it back").tap()
    expect(phone.get_by_label("Gladiator name")).to_have_value("Light")
    expect(phone.locator("#a0-power-field .stepper")).to_have_attribute("data-highest", "180")


def test_a_drafts_page_offers_only_a_change_to_that_draft(phone):
    edit = f"/build/{site.draft(contests.player('Ann')).pk}/"
    leave_unsaved(phone, edit, "Changed")
    leave_unsaved(phone, "/build/", "Doodle")
    phone.goto(edit)
    expect(phone.locator("#left-unsaved")).to_contain_text("Changed")
    button(phone, "Forget it").tap()
    expect(phone.locator("#left-unsaved")).to_be_hidden()


def test_undoing_a_style_keeps_a_name_typed_since(phone):
    phone.goto("/build/")
    button(phone, "Blur").tap()
    expect(phone.locator("#health")).to_have_value("192")
    phone.get_by_label("Gladiator name").fill("Since")
    phone.locator("#undo").tap()
    expect(phone.locator("#health")).to_have_value("222")
    expect(phone.get_by_label("Gladiator name")).to_have_value("Since")


def test_closing_a_club_asks_on_a_page_of_its_own(phone, clock):
    office = contests.club("Ann", "Bob")
    phone.goto(f"{office.get_absolute_url()}manage/")
    phone.get_by_role("link", name="Close the club").tap()
    expect(button(phone, "Close it for everyone")).to_be_visible()
    assert not contests.now_is(office).is_closed
    phone.wait_for_timeout(500)
    button(phone, "Close it for everyone").tap()
    expect(phone.locator("main")).to_contain_text("The Office has closed.")

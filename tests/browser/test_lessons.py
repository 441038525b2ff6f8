from playwright.sync_api import expect

from arena_site.lessons.rules import course
from gladiators.rules.build import ATTACK_TRAITS
from tests.browser.test_mishaps import PHONE, button
from tests.browser.test_playing import sign_up


def test_a_visitor_finishes_the_first_chapter_signs_up_and_has_the_stars_and_the_laurel(tab):
    page = tab(**PHONE)
    page.goto("/")
    page.get_by_role("link", name="take a one-minute lesson").tap()
    for lesson in course.chapters()[0].lessons:
        expect(page.locator("h1")).to_have_text(lesson.title)
        expect(page.locator("#glance")).to_contain_text("☆☆☆")
        (attack,) = lesson.model.attacks
        for part, kind in ("class", attack.attack_class), ("type", attack.attack_type):
            if part not in lesson.locked:
                page.get_by_role("radio", name=kind).tap()
        for trait in ATTACK_TRAITS:
            if trait.key not in lesson.locked:
                page.get_by_label(trait.label, exact=True).fill(str(attack.level(trait.key)))
        expect(page.locator("#glance")).to_contain_text("★★★")
        button(page, "Fight!").tap()
        expect(page.locator("#idea")).to_have_text(lesson.idea)
        expect(page.locator("#play")).to_have_text("Pause")
        page.get_by_role("link", name="Next lesson").tap()

    button(page, "Sign up").tap()
    sign_up(page)
    expect(page.locator("h1")).to_have_text(course.chapters()[1].lessons[0].title)
    page.goto("/learn/")
    expect(page.locator("#star-count")).to_have_text("18 of 72 stars")
    page.goto("/players/Newcomer/")
    expect(page.get_by_role("link", name="Master of Striking")).to_be_visible()


def test_a_lessons_build_is_offered_nowhere_else_and_pushes_out_no_real_one(tab):
    page = tab(**PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/")
    page.get_by_label("Gladiator name").fill("My Own")
    page.goto("/learn/the-gatekeeper/")
    button(page, "Raise Power").tap()
    page.goto("/learn/the-eel/")
    expect(page.locator("#left-unsaved")).to_be_hidden()
    page.get_by_role("radio", name="Mental").tap()
    button(page, "Fight!").tap()
    expect(page.locator("#idea")).to_be_visible()
    page.goto("/build/")
    expect(page.locator("#left-unsaved")).to_contain_text("My Own")

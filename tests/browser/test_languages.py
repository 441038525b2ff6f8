"""The game on a phone, in Spanish and French."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.browser import test_every_page as every_page
from tests.browser import test_gauntlet as gauntlet_tests
from tests.browser.test_gauntlet import fits_without_scrolling, gauntlet, tap
from tests.browser.test_mishaps import PHONE, button, typed_values
from tests.browser.test_replay import battle
from tests.contests.arenas import player
from tests.gauntlet.runs import PAR_CHOICES

__all__ = ["battle", "gauntlet"]


def in_french(english):
    with translation.override("fr"):
        return translation.gettext(english)


@pytest.mark.slow
@pytest.mark.parametrize("browsers_language", ["es-MX", "fr-FR"])
class TestEveryPageIsAccessibleAndFitsAPhone:
    @pytest.mark.parametrize("share", range(every_page.SHARES))
    def test_of_the_arena(self, tab, settings, share):
        every_page.test_every_page_is_accessible_and_fits_the_screen(tab, settings, every_page.PHONE, share)

    def test_of_contests_clubs_and_news(self, tab, settings, time_machine):
        every_page.test_so_is_every_page_of_contests_clubs_and_news(tab, settings, time_machine, every_page.PHONE)

    def test_of_fight_night(self, tab, eve):
        every_page.test_so_is_every_page_of_plans_picks_the_show_and_a_months_end(tab, eve, every_page.PHONE)

    def test_of_the_gauntlet(self, tab, time_machine):
        gauntlet_tests.test_every_page_is_accessible_and_fits_the_screen(tab, time_machine, every_page.PHONE)


@pytest.mark.parametrize("browsers_language", ["es-MX", "fr-FR"])
def test_a_whole_gauntlet_with_each_choice_on_one_screen(tab, gauntlet):
    page = tab(**PHONE, reduced_motion="reduce")
    page.goto("/gauntlet/")
    for choice in PAR_CHOICES:
        expect(page.locator("#choice")).to_be_visible()
        assert fits_without_scrolling(page)
        tap(page.locator(f"[name=choice][value='{choice}']"))
        tap(page.locator("#choice .onward"))
        expect(page.locator("#verdict")).not_to_contain_text(" here")
        tap(page.locator("#aftermath .onward"))
    expect(page.locator(".finish")).to_contain_text("7,4")


def test_the_builder_keeps_an_unsaved_build_when_the_language_changes(tab):
    page = tab(player("Ann"), **PHONE)
    page.goto("/build/")
    page.get_by_label("Gladiator name").fill("Madame Enclume")
    page.get_by_label("Toughness", exact=True).fill("3")
    expect(page.locator("#odds")).to_contain_text("%")
    page.wait_for_load_state("networkidle")
    typed = typed_values(page)
    tap(button(page, "Français"))
    expect(page.get_by_label(in_french("Gladiator name"))).to_have_value("Madame Enclume")
    assert typed_values(page) == typed
    page.get_by_label(in_french("Toughness"), exact=True).fill("4")
    expect(page.locator("#odds")).to_contain_text("\u00a0%")
    tap(page.locator("#builder [value=save]").first)
    expect(page.locator("h1")).to_contain_text("Madame Enclume")
    assert player("Ann").gladiators.get().build.toughness == 4


def test_the_choice_works_without_scripts(tab):
    page = tab(**PHONE, java_script_enabled=False)
    page.goto("/glossary/")
    tap(button(page, "Français"))
    expect(page.locator("h1")).to_contain_text(in_french("Glossary"))


@pytest.mark.parametrize("browsers_language", ["fr-FR"])
def test_a_replay_plays_to_its_end_and_its_curve_follows(tab, battle):
    page = tab(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto(battle.get_absolute_url())
    page.select_option("#speed", "4")
    expect(page.locator("#banner")).to_be_visible()
    expect(page.locator("#caption")).not_to_contain_text(" wins")
    playhead = page.locator(".chart .playhead").first
    expect(playhead).to_be_attached()
    tap(page.locator("#to-start"))
    at_the_start = playhead.bounding_box()["x"]
    tap(page.locator("#to-end"))
    assert playhead.bounding_box()["x"] > at_the_start + 200
    tap(page.locator("#moment"))
    assert "?lang=fr#e" in page.evaluate("navigator.clipboard.readText()")

from dataclasses import replace

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from arena_site.accounts.models import Player
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.news.from_laurels import laurels_told
from gladiators.models import Gladiator
from tests import site
from tests.browser.conftest import MISSING
from tests.contests import arenas as contests
from tests.fight_night.arenas import pages_through_a_night, skip_the_night
from tests.hourly.arenas import QUICK, SLOW
from tests.snapshots import played_once

WIDEST = "W" * 40
PHONE = [("light", 360)]
OTHER_LOOKS = [("dark", 360), ("light", 1280)]
SHARES = 3
"""So that the pages are spread over the cores."""
HAS_LOADED = "() => !document.querySelector('#odds .js-only, .chart-slot:not(:has(.chart))')"
SHOW_EVERYTHING = """() => {
    document.querySelectorAll("main details").forEach((fold) => (fold.open = true));
    document.getElementById("to-end")?.click();
}"""
# Sending back all that passed would take longer than checking it.
FIND_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], reporter: "no-passes", selectors: false });
    return violations.map((fault) => `${fault.id} at ${fault.nodes[0].html.slice(0, 120)}`);
}"""
# Players' own words may be wider than the screen, and have a <bdi> to break in.
BROKEN_WORDS = """() => {
    const broken = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const holder = text.parentElement;
        if (holder.closest("bdi, samp, .unseen, .naming label") || !holder.checkVisibility()) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}{2,20}/gu)) {
            const range = new Range();
            range.setStart(text, index), range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].filter((box) => box.width).map((box) => box.top));
            if (lines.size > 1 && !word.startsWith("WW")) broken.push(word);
        }
    }
    return broken;
}"""
WITH_LARGE_TEXT = """() => {
    const root = document.documentElement;
    root.style.fontSize = "200%";
    if (root.scrollWidth <= root.clientWidth) return "";
    const isClipped = (at) => at && (getComputedStyle(at).overflowX !== "visible" || isClipped(at.parentElement));
    const isOut = (at) => at.getBoundingClientRect().right > root.clientWidth + 1 && !isClipped(at.parentElement);
    const outermost = [...document.body.querySelectorAll("*")].filter((at) => isOut(at) && !isOut(at.parentElement));
    const named = (at) => [at.localName, ...at.classList].join(".");
    const places = new Set(outermost.map((at) => `${named(at.parentElement)} > ${named(at)}`));
    return `${root.scrollWidth} px wide, at ${[...places]}`;
}"""


@played_once
def nine_hours_of_the_widest_names():
    owner = site.player(WIDEST[:30])
    site.enter(site.draft(owner))
    site.play(9)
    for each in Gladiator.objects.all():
        each.name, each.motto = WIDEST, WIDEST * 2
        each.build_data["attacks"][0]["name"] = WIDEST
        each.save()
    site.draft(owner, name=WIDEST)
    site.enter(site.draft(owner, name=WIDEST))


def faults_of(page, looks):
    """Loads axe once for all the looks, since that is slow."""
    page.evaluate(AXE_SCRIPT)
    page.evaluate(SHOW_EVERYTHING)
    for theme, width in looks:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 800})
        if (wide := page.evaluate("document.documentElement.scrollWidth")) > width:
            yield f"{theme} at {width}: it is {wide} px wide"
        yield from (f"{theme} at {width}: {word} is broken" for word in page.evaluate(BROKEN_WORDS))
        yield from (f"{theme} at {width}: {fault}" for fault in page.evaluate(FIND_FAULTS))
    if looks == PHONE and (sticking_out := page.evaluate(WITH_LARGE_TEXT)):
        yield f"with text at 200%: {sticking_out}"


@pytest.mark.parametrize("looks", [PHONE, pytest.param(OTHER_LOOKS, marks=pytest.mark.slow)], ids=["phone", "others"])
@pytest.mark.parametrize("share", range(SHARES))
def test_every_page_is_accessible_and_fits_the_screen(tab, settings, looks, share):
    settings.ARENA_SENDS_MAIL = True
    nine_hours_of_the_widest_names()
    gladiator, draft, waiting = Gladiator.objects.exclude(owner=None).order_by("pk")
    own_pages = ["/", "/stable/", "/story/", "/accounts/password/change/", "/accounts/logout/", f"/build/{draft.pk}/"]
    own_pages += [each.get_absolute_url() for each in (gladiator, draft, waiting)]
    own_pages += [f"/exhibitions/?first={draft.pk}&second={gladiator.pk}"]
    own_pages += ["/build/compare/", "/accounts/", "/accounts/email/", f"/gladiators/{gladiator.pk}/report/"]
    open_pages = [*site.public_pages(gladiator), "/accounts/login/", "/accounts/signup/", MISSING]
    open_pages += ["/accounts/password/reset/", "/accounts/confirm-email/stale/"]

    faults = []
    for player, paths in (None, open_pages), (gladiator.owner, own_pages):
        page = tab(player)
        for path in paths[share::SHARES]:
            page.goto(path)
            page.wait_for_function(HAS_LOADED)
            faults += [f"{path}, {fault}" for fault in faults_of(page, looks)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("looks", [PHONE, pytest.param(OTHER_LOOKS, marks=pytest.mark.slow)], ids=["phone", "others"])
def test_so_is_every_page_of_contests_clubs_and_news(tab, settings, time_machine, looks):
    settings.ARENA_HOUSE, settings.ARENA_WEBHOOK_HOSTS = False, ["hooks.invalid"]
    clock, ann, bob = contests.Clock(time_machine), WIDEST[:30], WIDEST[:29]
    quick, slow = (
        replace(each, name=WIDEST, attacks=(replace(each.attacks[0], name=WIDEST),)) for each in (QUICK, SLOW)
    )
    entries = {ann: quick} | {WIDEST[:length]: slow for length in range(12, 30)}
    clock.tick()
    club = contests.club(*entries, name=WIDEST).get_absolute_url()
    invitation = contests.club(bob, name=WIDEST).invitation_path
    hook = {"action": "hook_on", "url": "https://hooks.invalid/api/webhooks/1/never-sent-to"}
    for sent in hook, {"action": "hook_test"}, {"action": "feed_on"}:
        contests.as_(ann).post("/news/outside/", sent)
    answer_puzzle(contests.player(ann), contests.with_an_easy_boss(), quick)
    cup, league = contests.enter(contests.today().cup, **entries), contests.host("league", WIDEST, by=bob, **entries)
    fought = contests.duel(bob, ann, (quick, slow), WIDEST * 2).get_absolute_url()
    clock.play(6)
    answer_puzzle(contests.player(ann), contests.with_an_easy_boss(), quick)
    waiting = [contests.challenge(*pair, quick, WIDEST * 2) for pair in ((ann, bob), (bob, ann))]
    waiting += [contests.host(name=WIDEST, by=ann, **entries)]
    paths = [
        "/",
        "/compete/",
        "/puzzle/",
        "/puzzle/1/",
        "/cups/",
        "/cups/host/",
        "/duels/",
        "/season/",
        f"/players/{ann}/",
    ]
    paths += [fought, f"{fought}?result=1", f"{fought}ties/1/1/1/", f"{cup.get_absolute_url()}?round=1"]
    paths += [*(each.get_absolute_url() for each in (cup, league, *waiting)), f"{waiting[1].get_absolute_url()}enter/"]
    paths += ["/news/", "/news/outside/", "/clubs/", invitation, club, f"{club}manage/", f"{club}news/"]
    paths += [f"{club}close/"]
    paths += [f"{invitation}report/", f"/players/{bob}/report/"]
    paths += ["/puzzle/2/fights/1/"]
    after_watching = [
        f"/players/{ann}/",
        "/news/",
        "/season/",
        f"{cup.get_absolute_url()}?round=1",
        league.get_absolute_url(),
        club,
    ]

    page, faults = tab(contests.player(ann)), []
    for each in paths, after_watching:
        for path in each:
            assert page.goto(path).ok
            page.wait_for_function(HAS_LOADED)
            faults += [f"{path}, {fault}" for fault in faults_of(page, looks)]
        contests.having_watched(ann)
        list(laurels_told())
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("looks", [PHONE, pytest.param(OTHER_LOOKS, marks=pytest.mark.slow)], ids=["phone", "others"])
def test_so_is_every_page_of_a_fight_night_and_a_career(tab, eve, looks):
    bea, heir = eve["Bea"], eve.draft("Heir", "dee", heir_of=eve["Bea"])
    Gladiator.objects.filter(name="Otto").update(owner=bea.owner, heir_of=bea)
    Gladiator.objects.update(name=WIDEST)
    before = ["/", "/fight-night/", "/rules/", "/stable/", bea.get_absolute_url(), heir.get_absolute_url()]
    after = ["/fight-night/", "/fight-night/2/?results=1", "/fight-night/2/1/", f"{bea.get_absolute_url()}career/"]
    page, faults = tab(bea.owner), []
    for paths in before, after:
        for path in paths:
            assert page.goto(path).ok
            page.wait_for_function(HAS_LOADED)
            faults += [f"{path}, {fault}" for fault in faults_of(page, looks)]
        eve.play()
        skip_the_night(site.signed_in(bea.owner))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("looks", [PHONE, pytest.param(OTHER_LOOKS, marks=pytest.mark.slow)], ids=["phone", "others"])
def test_so_is_every_page_of_plans_picks_the_show_and_a_months_end(tab, eve, looks):
    tabs, faults = {}, []
    for reader, path in pages_through_a_night(eve):
        page = tabs[reader] = tabs.get(reader) or tab(reader and Player.objects.get(username=reader))
        assert page.goto(path).ok
        page.wait_for_function(HAS_LOADED)
        faults += [f"{reader}, {path}, {fault}" for fault in faults_of(page, looks)]
        page.goto("about:blank")
    assert not faults, "\n".join(faults)


def test_the_check_notices_a_fault(tab):
    page = tab()
    page.goto("/accounts/login/")
    page.evaluate("document.querySelector('label').remove(), document.querySelector('[name=login]').placeholder = ''")
    page.evaluate("document.querySelector('h1').style.width = '500px'")
    page.evaluate("document.querySelector('main button').style = 'width: 1em; overflow-wrap: anywhere'")
    faults = list(faults_of(page, PHONE))
    assert "light at 360: Sign is broken" in faults
    assert sum("label at" in each for each in faults) == 1
    assert sum("px wide" in each for each in faults) == 2

import pytest
from axe_playwright_python.sync_playwright import Axe

from gladiators.models import Gladiator
from tests import site
from tests.browser.conftest import MISSING

WIDEST = "W" * 40


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 360), ("light", 1280)])
def test_every_page_is_accessible_and_fits_the_screen(tab, settings, theme, width):
    settings.ARENA_SENDS_MAIL = True
    owner = site.player(WIDEST[:30])
    gladiator = site.enter(site.draft(owner))
    site.play(9)
    for each in Gladiator.objects.all():
        each.name, each.motto = WIDEST, WIDEST * 2
        each.sheet["attacks"][0]["name"] = WIDEST
        each.save()
    draft, waiting = site.draft(owner, name=WIDEST), site.enter(site.draft(owner, name=WIDEST))
    own_pages = ["/", "/stable/", "/story/", "/accounts/password/change/", "/accounts/logout/", f"/build/{draft.pk}/"]
    own_pages += [each.get_absolute_url() for each in (gladiator, draft, waiting)]
    own_pages += [f"/exhibitions/?first={draft.pk}&second={gladiator.pk}"]
    own_pages += ["/accounts/", "/accounts/email/", f"/gladiators/{gladiator.pk}/report/"]
    open_pages = [*site.public_pages(gladiator), "/accounts/login/", "/accounts/signup/", MISSING]
    open_pages += ["/accounts/password/reset/", "/accounts/confirm-email/stale/"]

    faults = []
    for player, paths in (None, open_pages), (owner, own_pages):
        page = tab(player, color_scheme=theme, viewport={"width": width, "height": 800})
        for path in paths:
            page.goto(path)
            page.wait_for_function("() => !document.querySelector('#odds .js-only, .chart-slot:not(:has(.chart))')")
            if (wide := page.evaluate("document.documentElement.scrollWidth")) > width:
                faults.append(f"{path} is {wide} px wide")
            faults += [
                f"{path}: {fault['id']} at {fault['nodes'][0]['html'][:120]}"
                for fault in Axe().run(page).response["violations"]
            ]
    assert not faults, "\n".join(faults)

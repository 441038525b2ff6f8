"""What a contest's builder offers to start from, and what it asks before sealing."""

import re
from dataclasses import replace

from arena_site.contests.models import Entry
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Record
from gladiators.rules.twist_fitting import fitted, starters_for
from gladiators.rules.twists import TWISTS
from tests import site
from tests.contests.arenas import as_, form, named, player, today

FEATHERWEIGHT = "/duels/new/featherweight/"


def test_their_best_gladiator_is_one_tap_away_and_comes_fitted(clock):
    assert "Your best." not in as_("Ann").get(FEATHERWEIGHT).text
    weak, best = (site.draft(player("Ann"), example, name=example) for example in ("cannon", "duelist"))
    for each in weak, best:
        place_order(each, Instruction.ENTER)
    clock.play()
    Record.objects.filter(pk=best.pk).update(mu=40)
    page = as_("Ann").get(FEATHERWEIGHT)
    assert "duelist Your best. Its build is public" in site.words(page)
    tap = form(page.context["sheet"].review.build, re.search('value="(best:.*?)"', page.text)[1])
    sheet = as_("Ann").post(FEATHERWEIGHT, tap).context["sheet"]
    assert sheet.review.build == fitted(best.build, TWISTS["featherweight"])
    assert "That build is not yours" in as_("Bob").post(FEATHERWEIGHT, tap).text


def test_sealing_a_ready_made_build_asks_first_whatever_it_is_called(clock, client):
    cup = today().cup
    address, style = f"{cup.get_absolute_url()}enter/", starters_for(cup.twist)[2]
    for asker in client, as_("Ann"):
        assert f"This is the ready-made {style.label}" in asker.post(address, form(named(style.build, "Mine"))).text
    assert not Entry.objects.exists()
    as_("Ann").post(address, form(style.build, "save:anyway"))
    as_("Bob").post(address, form(replace(style.build, health=style.build.health - 1)))
    assert Entry.objects.count() == 2
    assert as_("Ann").post("/puzzle/1/answer/", form(starters_for(today().twist)[0].build)).status_code == 302

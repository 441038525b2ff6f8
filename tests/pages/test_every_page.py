import re

import pytest
from django.core.cache import cache

from gladiators.models import Gladiator
from tests import site
from tests.site import words

pytestmark = pytest.mark.usefixtures("database")


@pytest.mark.parametrize(
    "path",
    ["/", "/build/", "/battles/", "/scoreboard/", "/titles/", "/titles/mars/", "/hall-of-fame/", "/exhibitions/"],
)
def test_an_arena_with_no_hours_has_pages(client, path):
    assert client.get(path).status_code == 200


def test_every_link_on_every_page_leads_somewhere(as_owner, arena):
    rules = as_owner.get("/rules/").text
    tried = set()
    for path in [*site.public_pages(arena.gladiator), "/stable/", "/story/", arena.draft.get_absolute_url()]:
        page = as_owner.get(path)
        assert page.status_code == 200, path
        for link, anchor in re.findall(r'<a [^>]*href="(/[^"#]*)(?:#([\w-]+))?"', page.text):
            assert link != "/rules/" or not anchor or f'id="{anchor}"' in rules
            if (kind := re.sub(r"\d+", "", link)) not in tried:
                tried.add(kind)
                cache.clear()
                assert as_owner.get(link.replace("&amp;", "&"), follow=True).status_code == 200, link


def test_house_gladiators_are_marked_wherever_they_are_linked(client, arena):
    house = set(Gladiator.objects.filter(owner=None).values_list("pk", flat=True))
    for path in site.public_pages(arena.gladiator):
        for pk, after in re.findall(r'href="/gladiators/(\d+)/"><bdi>[^<]*</bdi></a>(.{0,30})', client.get(path).text):
            assert ("tag house" in after) == (int(pk) in house), path


def test_odds_that_count_luck_dice_show_them(client, arena):
    panel = words(client.post("/build/odds/", site.form(), headers=site.HTMX))
    assert re.search(r"Against the champions .* Villanova 1 Luck \d+%", panel)


def test_every_list_names_the_owner(client, arena):
    other = arena.gladiator.appearances.last().opponent
    lists = ["/hours/5/", "/hall-of-fame/", "/exhibitions/?q=dame", other.get_absolute_url(), "/scoreboard/?q=dame"]
    shown = [words(client.get(path)) for path in lists]
    shown.append(words(client.post("/build/odds/", site.form(rival="dame"), headers=site.HTMX)))
    for text in shown:
        assert len(re.findall("(?<!Pin )Dame Fortune(?! won in round)", text)) == len(
            re.findall(r"Dame Fortune (by|\w+ (champion )?·) Livia", text)
        )
    assert sum("Dame Fortune" in text for text in shown) >= 4

"""Only the main button sends a build, and whatever was changed in it comes through signing in."""

import pytest
from django.http import QueryDict

from arena_site.contests.models import Answer, Contest, Entry
from tests import site
from tests.contests.arenas import as_, challenge, enter, named, today
from tests.hourly.arenas import QUICK

pytestmark = pytest.mark.usefixtures("clock")

BUILDERS = ["/build/", "/puzzle/1/answer/", "/cups/{cup}/enter/", "/duels/new/open/"]


def through_signing_in(client, address, changed=None):
    """Returns what was sent, and the page that comes after."""
    sheet = client.get(address).context["sheet"]
    sent = dict(QueryDict(sheet.to_query()).lists()) | {"action": "login"}
    if changed:
        sent[changed] = "8" if sent[changed] == ["7"] else "7"
    sign_in = client.post(address, sent).url
    return sent, client.post(sign_in, {"login": "Ann", "password": site.PASSWORD}, follow=True)


@pytest.mark.parametrize("address", BUILDERS)
def test_an_untouched_build_is_neither_sent_nor_offered(client, address):
    site.player("Ann")
    cup = enter(today().cup, Ann=named(QUICK, "Sealed Before"))
    _, page = through_signing_in(client, address.format(cup=cup.pk))
    assert "as you left it" not in page.text
    assert [each.name for each in Entry.objects.all()] == ["Sealed Before"]
    assert Answer.objects.count() == 0


@pytest.mark.parametrize("address", BUILDERS)
@pytest.mark.parametrize("field", ["a0-name", "look-suit"])
def test_the_smallest_change_is_carried_and_not_sent(client, address, field):
    site.player("Ann")
    sent, page = through_signing_in(client, address.format(cup=today().cup_id), field)
    assert "as you left it" in page.text
    assert QueryDict(page.context["sheet"].to_query())[field] == sent[field]
    assert Entry.objects.count() == 0
    assert Answer.objects.count() == 0
    assert Contest.objects.duels().count() == 0


def test_a_closed_builder_has_no_main_button_and_offers_a_draft(clock):
    addresses = ["/puzzle/1/answer/", *(f"{each.get_absolute_url()}enter/" for each in (today().cup, challenge("Bob")))]
    assert all('primary" name="action" value="save"' in as_("Ann").get(address).text for address in addresses)
    clock.wait(24 * 8)
    for address in addresses:
        page = as_("Ann").get(address).text
        assert page.count('value="save"') == 1
        assert "Save this build as a draft" in page

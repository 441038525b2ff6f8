import html
import json
import re
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gladiators import draft_saving
from gladiators.models import Gladiator
from gladiators.rules.costs import points
from gladiators.rules.starters import STARTERS
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")


def beside(response, field):
    return html.unescape(re.search(rf'id="{field}-error"[^>]*>(.*?)</p>', response.text, re.S).group(1))


def built(response):
    return response.context["sheet"].review.build


def test_saving_stores_the_build_once_however_often_it_is_sent(as_owner, owner):
    data = site.form(action="save", motto="Mind the gap", token=uuid.uuid4())
    first, second = as_owner.post("/build/", data), as_owner.post("/build/", data)
    draft = Gladiator.objects.get()
    assert first.url == second.url == draft.get_absolute_url()
    assert draft.build == examples.build("duelist")
    assert draft.motto == "Mind the gap"
    assert draft.owner == owner


@pytest.mark.parametrize(
    ("field", "typed", "message_at", "advice"),
    [
        ("defense", "-1", "defense", "0 or more"),
        ("a1-power", "", "a1-power", "Enter a whole number"),
        ("a0-speed", "2.5", "a0-speed", "Use 2 or 3"),
        ("toughness", "9" * 5000, "toughness", "Lower it"),
        ("health", "0", "health", "1 or more"),
        ("health", "127", "points", "721 points, 1 over"),
        ("a1-name", "Attack 2", "a1-name", "placeholder"),
        ("motto", "x" * 81, "motto", "Shorten"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_value_gets_advice_beside_it_and_nothing_is_lost(as_owner, field, typed, message_at, advice):
    response = as_owner.post("/build/", site.form(action="save", **{field: typed}))
    assert advice in beside(response, message_at)
    assert f'name="{field}" value="{typed}"' in response.text
    assert 'value="Gilded Riposte"' in response.text
    assert not Gladiator.objects.exists()


def test_a_build_needs_an_attack(as_owner):
    assert "at least one attack" in beside(as_owner.post("/build/", site.form(action="save", attack=[])), "attacks")


def test_the_running_total_shows_how_extra_attacks_are_priced(client):
    text = client.post("/build/total/", site.form("juggler"), headers=site.HTMX).text
    assert '"points">720<' in text
    assert "The largest attack costs 240. The others cost 2 × ⅕ of that, which rounds up to 96." in text
    assert "<input" not in text


def test_every_button_works_without_javascript(client):
    added = built(client.post("/build/", site.form("juggler", action="add")))
    assert [(each.speed, each.accuracy, each.power) for each in added.attacks[::3]] == [(3, 12, 30)] * 2
    assert len({attack.name for attack in added.attacks}) == 4
    removed = built(client.post("/build/", site.form(action="remove:0")))
    assert [attack.name for attack in removed.attacks] == ["Withering Aside"]
    assert points(built(client.post("/build/", site.form(rest="on", health="1")))) == 720
    assert built(client.post("/build/", site.form(action="suggest:1"))).attacks[1].name != "Withering Aside"
    assert 'id="win-chance"' in client.post("/build/odds/", site.form()).text


def test_the_largest_build_passes_through_the_form(as_owner):
    as_owner.post("/build/", site.form("swarm", action="save"))
    assert Gladiator.objects.get().build == examples.build("swarm")


def test_a_draft_is_edited_in_place_until_it_is_locked(as_owner, owner):
    draft = site.draft(owner)
    assert built(as_owner.get(f"/build/{draft.pk}/")) == draft.build
    as_owner.post("/build/", site.form(action="save", draft=draft.pk, name="Renamed"))
    site.enter(draft)
    refused = as_owner.post("/build/", site.form(action="save", draft=draft.pk, name="Too Late"))
    assert "Save again to keep this build as a new draft" in refused.text
    assert built(refused).name == "Too Late"
    assert Gladiator.objects.get().name == "Renamed"


def test_two_tabs_on_one_draft_lose_neither_build(as_owner):
    def hidden(page):
        return dict(re.findall(r'type="hidden" name="(token|follows|draft)" value="(.*?)"', page.text))

    def save(tab, name):
        return as_owner.post("/build/", site.form(action="save", name=name, **tab))

    save({}, "As It Was")
    one, other = (hidden(as_owner.get(f"/build/{Gladiator.objects.get().pk}/")) for _ in range(2))
    assert [save(one, "First Try").status_code for _ in range(2)] == [302, 302]
    assert "since you opened it" in save(one, "As It Was").text  # after going Back
    refused = save(other, "Other Tab")
    assert "saved again since you opened it" in refused.text
    save(hidden(refused), "Other Tab")
    assert [each.name for each in Gladiator.objects.order_by("pk")] == ["First Try", "Other Tab"]


def test_drafts_have_a_limit(as_owner, owner, monkeypatch):
    monkeypatch.setattr(draft_saving, "MOST_DRAFTS", 1)
    site.draft(owner)
    assert "Delete one" in as_owner.post("/build/", site.form(action="save")).text
    assert Gladiator.objects.count() == 1


def test_a_copy_remembers_its_original(as_stranger, arena):
    page = as_stranger.get(f"/build/?copy={arena.gladiator.pk}")
    assert built(page).attacks == arena.gladiator.build.attacks
    saved = as_stranger.post("/build/", site.form(action="save", copied_from=arena.gladiator.pk), follow=True)
    assert re.search(r"Copied from .*Dame Fortune", saved.text)


def test_a_visitors_unfinished_build_survives_signing_up(client):
    assert client.post("/build/", site.form(action="signup", health="oops")).url.startswith("/accounts/signup/")
    account = {"username": "Newcomer", "password1": site.PASSWORD, "password2": site.PASSWORD}
    page = client.post("/accounts/signup/", account, follow=True)
    assert 'value="oops"' in page.text
    assert built(page).attacks == examples.build("duelist").attacks


def test_download_then_upload_gives_the_same_build(client):
    name = "<i>🐙</i> 剣闘士"
    file = client.post("/build/", site.form("juggler", action="download", name=name)).content
    upload = SimpleUploadedFile("build.json", file.decode().encode("utf-16"))
    imported = built(client.post("/build/", site.form(action="import", upload=upload)))
    assert imported.to_data() == examples.build_data("juggler") | {"name": name}


def test_a_failed_import_keeps_the_sheet_and_the_paste(client):
    response = client.post("/build/", site.form(action="import", paste='{"helth": 3}'))
    assert '"health"' in beside(response, "paste")
    assert "helth&quot;: 3}</textarea>" in response.text
    assert built(response) == examples.build("duelist")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"defense": -4}, "cannot be below 0"),
        ({"name": "bad \ud800 name"}, "U+D800"),
        ({"health": 700}, "over the budget"),
        ({"attacks": [examples.build_data()["attacks"][0] | {"power": "lots"}]}, '"lots" is not a number'),
        ({"name": "\u3164" * 3}, "U+3164"),
    ],
)
def test_an_import_with_a_bad_value_names_it_and_changes_nothing(client, change, cause):
    paste = "\n" + json.dumps(examples.build_data("cannon") | change)
    response = client.post("/build/", site.form(action="import", paste=paste))
    assert cause in beside(response, "paste")
    assert f">\n{paste}</textarea>" in html.unescape(response.text)
    assert built(response) == examples.build("duelist")


def test_share_links_and_starters_open_in_the_builder(client):
    link = client.post("/build/total/", site.form("juggler")).context["share_link"]
    assert built(client.get(link)) == examples.build("juggler")
    assert client.get(link[:-9]).status_code == 400
    assert built(client.get(f"/build/?start={STARTERS[1].key}")) == STARTERS[1].build


def test_a_test_fight_needs_no_name(client):
    assert "Your gladiator" in client.post("/build/exhibition/", site.form(name=""), follow=True).text


def test_a_build_can_be_saved_without_a_form(owner):
    pk = draft_saving.save_build(owner, examples.build("cannon"), "Boom")
    draft = Gladiator.objects.get()
    assert draft.pk == pk
    assert draft.owner == owner
    assert draft.build == examples.build("cannon")
    assert draft.motto == "Boom"
    draft_saving.save_build(owner, examples.build("hammer"), draft_id=pk, follows=draft.form_token)
    assert Gladiator.objects.get().build == examples.build("hammer")

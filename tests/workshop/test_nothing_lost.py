"""What a player has made outlasts Back, a second tab, a wrong button and signing in."""

import html
import json
import re
import uuid
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from arena_site.accounts.models import BlockedWord
from gladiators import draft_saving
from gladiators.models import Gladiator
from gladiators.rules.starters import STARTERS
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")


ACCOUNT = {"username": "Newcomer", "password1": site.PASSWORD, "password2": site.PASSWORD}
SIGN_IN = {"login": "Livia", "password": site.PASSWORD}


def names():
    return list(Gladiator.objects.order_by("pk").values_list("name", flat=True))


def press(client, page, label):
    """Posts the builder as this page has it, by the button with this label."""
    action = re.search(rf'name="action" value="([^"]*)"[^>]*>\s*{label}\s*<', page.text)[1]
    replaced = [("replaced", each.query) for each in page.context["replaced"]]
    form = f"{page.context['sheet'].to_query()}&{urlencode([('action', html.unescape(action)), *replaced])}"
    return client.post("/build/", form, "application/x-www-form-urlencoded")


def carry(client, action="save", **changes):
    return client.post("/build/", site.form(action=action, token=uuid.uuid4(), **changes))


def test_one_form_sent_with_two_builds_saves_both_once(as_owner):
    token = uuid.uuid4()
    for name in "Build A", "Build A", "Build B", "Build B", "Build A":
        assert as_owner.post("/build/", site.form(action="save", token=token, name=name)).status_code == 302
    assert names() == ["Build A", "Build B"]


@pytest.mark.parametrize(
    ("changes", "becomes"),
    [
        ({"action": "import", "paste": json.dumps(examples.build_data("cannon"))}, examples.build("cannon")),
        ({"action": f"start:{STARTERS[0].key}"}, replace(STARTERS[0].build, name="Duelist")),
    ],
)
def test_a_whole_new_build_can_be_undone_and_done_again(client, changes, becomes):
    typed = {"health": "12 & a half", "motto": "Mine: all=mine", "copied_from": 7}
    replaced = client.post("/build/", site.form(**typed, **changes))
    assert replaced.context["sheet"].review.build == becomes
    undone = press(client, replaced, "Undo")
    sheet = undone.context["sheet"]
    assert (sheet.values["health"], sheet.motto, sheet.copied_from_id) == tuple(typed.values())
    assert sheet.review.build.attacks == examples.build("duelist").attacks
    assert press(client, undone, "Redo").context["sheet"].review.build == becomes


def test_a_typed_build_outlasts_trying_every_ready_made_one_twice(client):
    page = client.post("/build/", site.form(name="Mine Own", action="check"))
    for starter in STARTERS * 2:
        page = press(client, page, f"(?:<span.*</span>\\s*){starter.label}")
    page = press(
        client, press(client, page, "Add an attack"), r"Back to <bdi>Mine Own</bdi>\s*with <bdi>Gilded Riposte"
    )
    assert page.context["sheet"].review.build.attacks == examples.build("duelist").attacks


def test_a_visitors_form_sent_with_two_builds_saves_both(client):
    token = uuid.uuid4()
    for name in "Build A", "Build B", "Build B":
        onward = client.post("/build/", site.form(action="save", token=token, name=name)).url
    client.post(onward, ACCOUNT)
    assert names() == ["Build A", "Build B"]


def test_a_carried_build_can_be_discarded_and_an_untouched_one_is_not_carried(client):
    press(client, client.get("/build/"), "Sign in")
    assert "Discard it" not in client.get("/build/").text
    carry(client, "login")
    press(client, client.get("/build/"), "Discard it")
    assert "Discard it" not in client.get("/build/").text


@pytest.mark.parametrize("key", "012")
def test_a_removed_attack_goes_back_where_it_was(client, key):
    removed = client.post("/build/", site.form("juggler", action=f"remove:{key}"))
    assert len(removed.context["sheet"].attacks) == 2
    assert press(client, removed, "Undo").context["sheet"].review.build == examples.build("juggler")


def test_sign_up_to_save_saves(client):
    page = client.post(carry(client, motto="At last").url, ACCOUNT, follow=True)
    draft = Gladiator.objects.get(owner__username="Newcomer")
    assert draft.build == examples.build("duelist")
    assert draft.motto == "At last"
    assert page.request["PATH_INFO"] == draft.get_absolute_url()
    assert "Duelist is saved" in page.text
    assert "as you left it" not in client.get("/build/").text


def test_a_build_that_could_not_be_saved_is_mended_before_signing_up(client):
    assert "Fix what is marked below" in carry(client, name="").text


def test_builds_from_two_tabs_are_both_saved_whichever_way_the_player_signs_in(client, owner):
    carry(client, name="Tab One")
    carry(client, name="Tab Two")
    client.post("/accounts/login/", SIGN_IN)
    assert names() == ["Tab One", "Tab Two"]


def test_a_carried_build_waits_while_another_is_saved(client, owner):
    client.post(carry(client, "login", name="Carried").url, SIGN_IN)
    carry(client, name="Another")
    page = client.get("/build/")
    assert page.context["sheet"].values["name"] == "Carried"
    press(client, page, "Save draft")
    assert names() == ["Another", "Carried"]
    assert client.get("/build/").context["sheet"].values["name"] == ""


def test_a_carried_build_waits_for_room_among_the_drafts(client, owner, monkeypatch):
    monkeypatch.setattr(draft_saving, "MOST_DRAFTS", 0)
    page = client.post(carry(client, player=owner.pk).url, SIGN_IN, follow=True)
    assert "Your build is not saved" in page.text
    press(client, page, "Save draft")
    assert client.get("/build/").context["sheet"].review.build == examples.build("duelist")


@pytest.mark.parametrize("action", ["save", "login"])
def test_a_build_carried_from_another_accounts_draft_can_be_saved_as_a_new_one(client, owner, action):
    others = site.draft(site.player("Other"), name="Not Yours")
    page = client.post(carry(client, action, draft=others.pk, player=others.owner_id).url, SIGN_IN, follow=True)
    assert names() == ["Not Yours"]
    press(client, page, "Save draft")
    assert list(Gladiator.objects.order_by("pk").values_list("name", "owner__username")) == [
        ("Not Yours", "Other"),
        ("Duelist", "Livia"),
    ]


def test_a_tab_left_open_under_another_account_keeps_its_build(as_stranger, owner):
    refused = carry(as_stranger, draft=site.draft(owner, name="Not Yours").pk)
    press(as_stranger, refused, "Save draft")
    assert names() == ["Not Yours", "Duelist"]


def test_an_edit_outlasts_the_session(as_owner, owner):
    draft = site.draft(owner)
    Session.objects.all().delete()
    onward = carry(as_owner, draft=draft.pk, name="Edited").url
    assert onward.startswith("/accounts/login/")
    as_owner.post(onward, SIGN_IN)
    assert names() == ["Edited"]


@pytest.mark.parametrize("action", ["save", "signup"])
def test_a_double_click_on_sign_up_signs_in_and_keeps_the_build(client, action):
    address, second = carry(client, action).url, Client()
    second.cookies["sessionid"] = client.cookies["sessionid"].value
    client.post(address, ACCOUNT)
    page = second.post(address, ACCOUNT, follow=True)
    assert page.context["user"].username == "Newcomer"
    assert "Gilded Riposte" in page.text
    assert names() == ["Duelist"] * (action == "save")


def test_a_build_that_version_1_was_carrying_arrives(client, owner):
    session = client.session
    session["kept_sheet"] = urlencode(site.form(action="signup", token=uuid.uuid4()), doseq=True)
    session.save()
    client.post("/accounts/login/", SIGN_IN)
    assert client.get("/build/").context["sheet"].review.build == examples.build("duelist")


def test_the_service_refuses_what_the_form_would(owner):
    BlockedWord.objects.create(word="turnip")
    for motto, cause in ("Turnip!", "does not allow"), ("x" * 81, "Shorten"):
        with pytest.raises(draft_saving.CannotSave, match=cause):
            draft_saving.save_build(owner, examples.build("duelist"), motto)


def typed_on(page, **values):
    page.context["sheet"].values |= values
    return page


def test_undoing_a_style_keeps_the_name_and_motto_typed_since_however_far_back_it_goes(client):
    page = client.post("/build/", site.form(action="start:blur", name=""))
    typed_on(page, name="Since", motto="Mine")
    replaced = [("replaced", each.query) for each in page.context["replaced"]]
    form = f"{page.context['sheet'].to_query()}&{urlencode([('action', 'start:fortress'), *replaced])}"
    page = client.post("/build/", form, "application/x-www-form-urlencoded")
    sheet = press(client, press(client, page, "Undo"), r"Back to the build with <bdi>.*?</bdi>").context["sheet"]
    assert sheet.values["name"] == "Since"
    assert sheet.values["motto"] == "Mine"
    assert sheet.review.build.attacks == examples.build("duelist").attacks


@pytest.mark.parametrize(("typed", "after_undo"), [({}, "Duelist"), ({"name": "Since"}, "Since")])
def test_undoing_an_import_gives_the_old_name_back_unless_another_was_typed(client, typed, after_undo):
    page = client.post("/build/", site.form(action="import", paste=json.dumps(examples.build_data("cannon"))))
    undone = press(client, typed_on(page, **typed), "Undo")
    assert undone.context["sheet"].values["name"] == after_undo
    assert press(client, undone, "Redo").context["sheet"].values["name"] == typed.get("name", "Cannon")


def test_drafts_of_one_name_are_told_apart_wherever_they_are_listed():
    livia, token = site.signed_in(site.player("Livia")), uuid.uuid4()
    for health in 50, 60:
        livia.post("/build/", site.form(action="save", token=token, health=health))
    stable = site.words(livia.get("/stable/"))
    assert "Duelist (2) Health 60" in stable
    assert "Duelist (1) Health 50" in stable
    for address in "/build/compare/", "/exhibitions/", "/duels/new/open/":
        assert "Duelist (2)" in site.words(livia.get(address)), address


@pytest.mark.parametrize("address", ["/build/", "/build/total/", "/learn/the-triumvirate/", "/build/exhibition/"])
def test_a_form_of_a_hundred_attacks_counts_toward_the_limit_on_odds(client, monkeypatch, address):
    attack = {"class": "physical", "type": "matter", "speed": 1, "accuracy": 1, "power": 1}
    form = site.form(attack=[str(key) for key in range(105)])
    form |= {f"a{key}-{name}": value for key in range(105) for name, value in attack.items()}
    assert len(client.post(address, form).content) < 1_000_000
    monkeypatch.setattr("arena_site.common.throttle.WORK_ALLOWED_MS", 0)
    assert client.post(address, form).status_code == 429
    assert client.post(address, form | {"action": "fit"}).status_code == 429
    assert client.post(address, site.form(name="x")).status_code == 200


@pytest.mark.parametrize("typed", [{}, {"name": "Since", "motto": "Newer"}])
def test_undoing_a_build_brought_back_gives_the_pages_words_back_unless_others_were_typed(client, typed):
    other = urlencode(site.form("cannon", motto="Theirs", draft=7, token=uuid.uuid4()), doseq=True)
    page = client.post("/build/", site.form(action=f"bring:{other}", motto="Mine"))
    sheet = page.context["sheet"]
    assert sheet.values["name"] == "Cannon"
    assert sheet.values["motto"] == "Theirs"
    assert sheet.draft_id is None
    undone = press(client, typed_on(page, **typed), "Undo").context["sheet"]
    assert {key: undone.values[key] for key in ("name", "motto")} == (typed or {"name": "Duelist", "motto": "Mine"})


def test_an_undo_never_changes_which_draft_is_saved(client):
    page = client.post("/build/", site.form(action="start:blur", draft=7))
    page.context["sheet"].detach()
    assert press(client, page, "Undo").context["sheet"].draft_id is None

import pytest
from django.contrib import admin

from arena_site.accounts.blocking import WordFilter
from arena_site.accounts.models import BlockedWord, Player
from arena_site.hourly.audit import differences
from arena_site.hourly.models import Order
from combat.models import Hour, Record
from combat.rules.exhibition import Exhibition
from gladiators.models import Gladiator, NameReport
from gladiators.rules.links import share_token
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from tests import examples, site
from tests.snapshots import played_once


@played_once
def six_hours():
    site.enter(site.draft(site.player("Livia"), name="Rude Name"))
    site.play(6)


@pytest.fixture
def gladiator(db):
    six_hours()
    return Gladiator.objects.get(owner__username="Livia")


@pytest.fixture
def operator(db, request):
    if "gladiator" in request.fixturenames:  # it needs an empty database
        request.getfixturevalue("gladiator")
    return site.signed_in(Player.objects.create_superuser("Boss"))


def act(operator, model, action, row):
    return operator.post(f"/admin/{model}/", {"action": action, "confirmed": "yes", "_selected_action": row.pk})


def test_every_admin_page_opens_for_operators_alone(operator, client, gladiator):
    NameReport.objects.create(gladiator=gladiator, reporter=gladiator.owner)
    for model, model_admin in admin.site._registry.items():
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert operator.get(listing).status_code == 200
        if row := model_admin.get_queryset(None).first():
            page = operator.get(f"{listing}{row.pk}/change/")
            assert page.status_code == 200
            assert Hour.objects.first().secret not in page.text.replace("Hour", "")
        assert site.signed_in(gladiator.owner).get(listing, follow=True).status_code == 403
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


@pytest.mark.parametrize("model", ["combat/hour", "combat/battle", "titles/reign", "hourly/order"])
def test_history_is_read_only(operator, gladiator, model):
    row = operator.get(f"/admin/{model}/").context["cl"].result_list[0]
    for tail in f"{row.pk}/change/", f"{row.pk}/delete/", "add/":
        assert operator.post(f"/admin/{model}/{tail}", {"post": "yes"}).status_code == 403


def test_pausing_stops_new_hours_and_tells_players(operator, client, gladiator):
    operator.post("/admin/hourly/arena/1/change/", {"paused": "on"})
    site.play()
    assert Hour.objects.count() == 6
    assert "The arena is paused" in client.get("/rules/").text
    operator.post("/admin/hourly/arena/1/change/", {})
    site.play()
    assert Hour.objects.count() == 7


def test_a_reported_name_is_changed_everywhere_and_no_result_with_it(operator, client, gladiator):
    reporter = site.signed_in(site.player("Reporter"))
    for _ in range(2):
        reporter.post(f"/gladiators/{gladiator.pk}/report/", {"note": "Not nice"})
    assert "Not nice" in operator.get("/admin/gladiators/namereport/").text
    battle = gladiator.appearances.first().battle.get_absolute_url()
    assert "Rude Name" in client.get(battle).text

    address = f"/admin/gladiators/gladiator/{gladiator.pk}/change/"
    assert "Give 2 names" in operator.post(address, {"name": "Fine Name", "attack_names": "Jab"}).text
    assert "placeholder" in operator.post(address, {"name": "Fine Name", "attack_names": "Jab\ntest"}).text
    operator.post(address, {"name": "Fine Name", "attack_names": "Polite Jab\r\nKind Word"})
    page = client.get(battle).text
    assert "Rude Name" not in page
    assert "Gilded Riposte" not in page
    assert "Polite Jab" in page
    assert "Fine Name</bdi>" in client.get("/scoreboard/?q=fine").text
    assert list(differences()) == []
    act(operator, "gladiators/namereport", "mark_reviewed", NameReport.objects.get())
    assert NameReport.objects.get().reviewed


def test_an_operator_can_withdraw_any_gladiator(operator, gladiator):
    house = Gladiator.objects.filter(owner=None).first()
    act(operator, "gladiators/gladiator", "withdraw", house)
    site.play()
    assert Record.objects.get(pk=house.pk).is_withdrawn
    assert list(differences()) == []


def test_a_ban_ends_the_session_and_withdraws_the_stable(operator, client, gladiator):
    session = site.signed_in(gladiator.owner)
    act(operator, "accounts/player", "ban", gladiator.owner)
    assert session.get("/stable/").status_code == 302
    assert client.post("/accounts/login/", {"login": "Livia", "password": site.PASSWORD}).status_code == 200
    site.play()
    assert Record.objects.get(pk=gladiator.pk).is_withdrawn
    act(operator, "accounts/player", "lift_ban", gladiator.owner)
    assert client.post("/accounts/login/", {"login": "Livia", "password": site.PASSWORD}).status_code == 302


def test_a_player_can_be_renamed_but_not_to_a_taken_name(operator, client, gladiator):
    address = f"/admin/accounts/player/{gladiator.owner_id}/change/"
    assert "That name is taken" in operator.post(address, {"username": "BOSS"}).text
    operator.post(address, {"username": "Renamed"})
    assert client.get("/players/renamed/").status_code == 200


def test_blocked_words_are_kept_out_of_names(operator, client):
    owner = site.player("Livia")
    older = site.draft(owner, name="Old Turnip")
    operator.post("/admin/accounts/blockedword/add/", {"word": "Turnip"})
    playing = site.signed_in(owner)
    for field in "name", "motto", "a1-name":
        assert "does not allow" in playing.post("/build/", site.form(action="save", **{field: "Big TURNIP"})).text
    playing.post(f"/gladiators/{older.pk}/orders/", {"instruction": "enter"})
    assert not Order.objects.exists()
    account = {"username": "turnip_99", "password1": site.PASSWORD, "password2": site.PASSWORD}
    assert "does not allow" in client.post("/accounts/signup/", account).text


def test_blocked_words_in_a_link_are_not_shown(db, client):
    data = examples.build_data("duelist") | {"name": "Big Turnip"}
    data["attacks"][0]["name"] = "Turnip Toss"
    build = validate(data, twist=OPEN)
    exhibition = f"/exhibitions/{Exhibition((build, build), 1, bout=False).token()}/"
    before = client.get(f"{exhibition}log.json").json()
    BlockedWord.objects.create(word="turnip")
    for path in f"/build/?share={share_token(build)}", exhibition, f"{exhibition}charts/", f"{exhibition}log.txt":
        text = client.get(path).text
        assert "Turnip" not in text, path
        assert "Unnamed gladiator" in text, path
    assert "Withering Aside" in client.get(exhibition).text
    assert client.get(f"{exhibition}log.json").json()["events"] == before["events"]


@pytest.mark.parametrize(
    ("text", "blocked"),
    [("Classic", False), ("an ass!", True), ("ａｓｓ", True), ("a\u200bss", True), ("xxbeetxx", True)],
)
def test_words_match_whole_unless_marked_otherwise(db, text, blocked):
    BlockedWord.objects.bulk_create([BlockedWord(word="ass"), BlockedWord(word="beet", anywhere=True)])
    assert WordFilter().blocks(text) is blocked


def test_what_cannot_be_undone_asks_first(operator, gladiator):
    for model, action, row in (
        ("accounts/player", "ban", gladiator.owner),
        ("gladiators/gladiator", "withdraw", gladiator),
    ):
        page = operator.post(f"/admin/{model}/", {"action": action, "_selected_action": row.pk})
        assert f"{row} " in site.words(page)
        assert "Yes, go ahead" in page.text
    assert Player.objects.get(pk=gladiator.owner_id).is_active
    assert not gladiator.orders.filter(instruction="withdraw").exists()

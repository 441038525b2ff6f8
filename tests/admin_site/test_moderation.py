"""Bans, locks and blocked words do all that the manual says."""

from itertools import count

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from arena_site.accounts.blocking import WordFilter
from arena_site.accounts.models import BlockedWord, Player
from arena_site.clubs import membership
from arena_site.hourly.audit import differences
from arena_site.hourly.order_services import OrderRefused
from arena_site.player_pages.account_closing import erase
from gladiators.models import Gladiator, NameReport, Stage
from gladiators.rules import invented_names
from tests import site

pytestmark = pytest.mark.django_db


@pytest.fixture
def operator():
    return site.signed_in(Player.objects.create_superuser("Boss", password=site.PASSWORD))


@pytest.fixture
def ann():
    return site.player("ann")


def act(operator, action, player):
    operator.post("/admin/accounts/player/", {"action": action, "confirmed": "yes", "_selected_action": player.pk})


def sign_in(name, password=site.PASSWORD, host="localhost"):
    return Client().post("/accounts/login/", {"login": name, "password": password}, headers={"Host": host})


def test_a_ban_is_told_to_whoever_knows_the_password_and_ends_sessions_for_good(client, operator, ann):
    gladiator, old_session = site.enter(site.draft(ann)), site.signed_in(ann)
    site.play()
    assert "has gone" not in client.get(gladiator.get_absolute_url()).text
    act(operator, "ban", ann)
    assert "has gone" in client.get(gladiator.get_absolute_url()).text
    assert "has banned" in sign_in("ann").text
    assert "has banned" not in sign_in("ann", "guess").text
    act(operator, "lift_ban", ann)
    assert old_session.get("/stable/").status_code == 302
    assert sign_in("ann").client.get("/stable/").status_code == 200


def test_a_ban_says_what_it_takes_to_the_operator_and_to_the_player(operator, ann):
    act(operator, "ban", ann)
    assert "lifting the ban brings none of those back" in operator.get("/admin/").text
    assert "lost its clubs, entries and notifications" in sign_in("ann").text
    act(operator, "lift_ban", ann)
    assert "Your ban is lifted." in sign_in("ann").client.get("/news/").text


def test_a_renamed_player_learns_the_new_name_by_the_old_one_and_their_password(operator, ann):
    for name in "anna", "annie":
        operator.post(f"/admin/accounts/player/{ann.pk}/change/", {"username": name})
    assert "Sign in as annie" in sign_in("Ann").text
    assert "annie" not in sign_in("ann", "guess").text
    assert sign_in("annie").status_code == 302


def test_an_erased_players_names_are_nowhere_in_the_log(operator, ann):
    for listed_as, name in ("player", "Secret1"), ("queueshare", "Secret2"):
        operator.post(f"/admin/accounts/{listed_as}/{ann.pk}/change/", {"username": name})
    erase(Player.objects.get(pk=ann.pk))
    assert list(LogEntry.objects.values_list("object_repr", flat=True)) == [f"former player {ann.pk}"] * 2
    assert not ann.former_names.exclude(name_key=None).exists()


def test_players_and_clubs_names_can_be_reported(operator, ann):
    club, bob = membership.found(ann, "Rude Club"), site.player("bob")
    reporter = site.signed_in(bob)
    for page, listed_at in (ann.get_absolute_url(), "accounts/player"), (club.invitation_path, "clubs/club"):
        assert f'href="{page}report/"' in reporter.get(page).text
        for _ in range(2):
            assert reporter.post(f"{page}report/", {"note": "It is rude"}).url == page
        assert operator.get(f"/admin/{listed_at}report/").text.count("It is rude") == 1
    own = reporter.get("/accounts/data.json").json()
    assert len(own["player_reports"]) == 1
    assert len(own["club_reports"]) == 1
    erase(bob)
    assert not any(
        "It is rude" in operator.get(f"/admin/{each}report/").text for each in ("accounts/player", "clubs/club")
    )


def test_a_whole_office_can_sign_in_at_once_however_slow_its_passwords_are(monkeypatch):
    names = [site.player(f"colleague{number}").username for number in range(40)]
    monkeypatch.setattr("arena_site.common.throttle.time.thread_time", count().__next__)  # a second for each
    assert {sign_in(name).status_code for name in names} == {302}


def test_lifting_no_ban_signs_nobody_out(operator, ann):
    session = site.signed_in(ann)
    act(operator, "lift_ban", ann)
    assert session.get("/stable/").status_code == 200


def test_the_lock_holds_for_every_spelling_and_port(ann):
    for name, host in (
        ("ann", "localhost"),
        ("ａnn", "localhost:1"),
        ("ANN", "127.0.0.1"),
        *[("anｎ", "localhost:2")] * 2,
    ):
        assert "do not match" in sign_in(name, "guess", host).text
    assert "Too many failed" in sign_in("aｎn", host="localhost:3").text


@pytest.mark.parametrize(
    "text",
    ["big  turnip", "Big\u00a0Turnip", "big_turnip", "big-\u200bturnip", "BigTurnip", "big turni\u0440", "ТУРНЕПС"],
)
def test_nothing_between_its_words_hides_a_phrase(text):
    BlockedWord.objects.bulk_create([BlockedWord(word="big  turnip"), BlockedWord(word="турнепс")])
    assert WordFilter().blocks(text)
    assert not WordFilter().blocks("Big Turnips, big and turnip")


def test_a_blocked_word_stops_an_order_and_an_entry_that_is_waiting(ann):
    waiting, later = site.enter(site.draft(ann, name="Old Turnip")), site.draft(ann, name="New Turnip")
    BlockedWord.objects.create(word="turnip")
    with pytest.raises(OrderRefused, match="does not allow"):
        site.enter(later)
    site.play()
    assert set(ann.gladiators.values_list("stage", flat=True)) == {Stage.DRAFT}
    assert waiting.orders.get().refusal == "blocked_word"
    assert list(differences()) == []


@pytest.mark.parametrize("words", [["the", "Anvil", "Flying", "Regret"], [*invented_names._RANKS, "the"]])
def test_the_house_keeps_to_the_list(words):
    BlockedWord.objects.bulk_create(BlockedWord(word=word) for word in words)
    site.play()
    builds = [each.build for each in Gladiator.objects.all()]
    names = [name for build in builds for name in (build.name, *(attack.name for attack in build.attacks))]
    assert len(builds) == 24
    assert list(filter(WordFilter().blocks, names)) == []
    assert list(differences()) == []


def test_a_report_is_marked_reviewed_on_its_own_page(operator, ann):
    report = NameReport.objects.create(gladiator=site.draft(ann), reporter=ann)
    operator.post(f"/admin/gladiators/namereport/{report.pk}/change/", {"reviewed": "on"})
    assert NameReport.objects.get().reviewed


@pytest.mark.parametrize(
    ("name", "cause"), [("house", "reserved"), ("turnip", "does not allow"), ("B\u043ess", "mixes")]
)
def test_an_operator_can_give_only_a_name_that_a_player_could_take(operator, ann, name, cause):
    BlockedWord.objects.create(word="turnip")
    assert cause in operator.post(f"/admin/accounts/player/{ann.pk}/change/", {"username": name}).text


def test_the_admin_searches_as_the_site_does(operator):
    site.enter(site.draft(site.player("Zoë"), name="Éclair"))
    site.play()
    for path in "accounts/player/?q=zoe", "gladiators/gladiator/?q=eclair", "gladiators/gladiator/?q=ZOE&o=1":
        assert operator.get(f"/admin/{path}").context["cl"].result_count == 1


def test_the_last_operator_is_warned_before_leaving(operator):
    assert "last admin" in operator.get("/accounts/").text
    assert "Tick this" in operator.post("/accounts/delete/", {"password": site.PASSWORD}).text
    deputy = Player.objects.create_superuser("Deputy")
    assert "last admin" not in operator.get("/accounts/").text
    deputy.delete()
    operator.post("/accounts/delete/", {"password": site.PASSWORD, "leave_no_operator": "on"})
    assert Player.objects.get().has_left


@pytest.mark.parametrize("is_erased", [False, True])
@pytest.mark.parametrize("wanted", ["Idiot", "idiot", "IDIOT", "ldi0t", "ｉｄｉｏｔ"])
def test_a_name_that_was_taken_away_cannot_be_had_again(operator, is_erased, wanted):
    rude = site.player("Idiot")
    operator.post(f"/admin/accounts/player/{rude.pk}/change/", {"username": "Mended"})
    if is_erased:
        erase(Player.objects.get(pk=rude.pk))
    form = {"username": wanted, "password1": site.PASSWORD, "password2": site.PASSWORD}
    assert "can no longer be used" in Client().post("/accounts/signup/", form).text


def test_an_operator_can_give_a_name_back_but_not_to_another(operator, ann):
    def rename(player, name):
        operator.post(f"/admin/accounts/player/{player.pk}/change/", {"username": name})
        return Player.objects.get(pk=player.pk).username

    rename(ann, "anna")
    assert rename(site.player("bob"), "ann") == "bob"
    assert rename(ann, "ann") == "ann"
    assert [each.name_key for each in ann.former_names.all()] == ["anna"]

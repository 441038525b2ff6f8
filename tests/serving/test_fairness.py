"""One person cannot spoil it."""

import threading
from datetime import timedelta
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.db.models.signals import post_save
from django.test import Client
from django.utils import timezone

from arena_site.accounts.models import Arrival, Player
from arena_site.common import throttle
from arena_site.common.fair_queue import FairQueue, QueueFull
from arena_site.launcher.tasks import tick
from arena_site.player_pages.account_closing import erase
from arena_site.workshop import pending_builds
from tests import site
from tests.contests.arenas import club
from tests.services.programs import wait_for

pytestmark = pytest.mark.usefixtures("database")


HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture(autouse=True)
def one_minute(time_machine, database):
    time_machine.move_to(timezone.now(), tick=False)


def sign_up(name, address=HERE):
    account = {"username": name, "password1": site.PASSWORD, "password2": site.PASSWORD}
    return Client(REMOTE_ADDR=address).post("/accounts/signup/", account)


@pytest.mark.parametrize("field", ["name", "motto", "health", "a0-name", "a1-type"])
def test_a_huge_field_is_not_stored_and_not_lost(client, field):
    page = client.post("/build/", site.form(action="signup", **{field: "x" * 900_000}))
    assert "too long to keep" in page.text
    assert page.context["sheet"].values["defense"] == "14"
    assert not Session.objects.exists()


def test_an_address_can_store_only_so_much_in_a_day():
    name = Random(1).randbytes(30_000).hex()
    pages = [Client().post("/build/", site.form(action="signup", name=name)) for _ in range(18)]
    assert "No more builds can be kept for you today" in pages[-1].text
    assert sum(len(each.session_data) for each in Session.objects.all()) < 1_000_000


def test_the_largest_legal_build_can_wait(client):
    attack = {"class": "physical", "type": "matter", "speed": 1, "accuracy": 1, "power": 1}
    form = site.form(action="signup", attack=[f"{key:08x}" for key in range(108)], name="🦁" * 40, motto="🦁" * 80)
    for key in form["attack"]:
        form |= {f"a{key}-{name}": value for name, value in (attack | {"name": "🦁" * 40}).items()}
    assert client.post("/build/", form).status_code == 302
    assert len(client.session["kept_sheet"]) > pending_builds.LARGEST_PENDING * 0.9


def test_every_uncached_request_is_charged_to_its_sender_alone(arena, client, as_owner, monkeypatch):
    assert client.get("/scoreboard/").status_code == 200
    monkeypatch.setattr(throttle, "PAGES_ALLOWED_MS", 3)
    refusal = [client.get(f"/scoreboard/?x={number}") for number in range(4)][-1]
    assert refusal.status_code == 429
    assert int(refusal["Retry-After"]) > 0
    assert Client().get("/no-such-page/", headers={"Cookie": "sessionid=forged"}).status_code == 429
    others = client.get("/scoreboard/"), as_owner.get("/battles/"), client.get("/battles/", REMOTE_ADDR=THERE)
    assert [each.status_code for each in others] == [200] * 3


def test_a_turnstile_lets_a_newcomer_past_a_hog_and_keeps_its_queue_short():
    turnstile, passed, waiting = FairQueue(each=1, in_all=2, longest_queue=2, patience_seconds=60), [], []

    def ask(sender, mark):
        with turnstile.slot_for(sender, sender, lambda: waiting.append(mark)):
            passed.append(mark)

    threads = [threading.Thread(target=ask, args=("hog", mark)) for mark in (1, 2)]
    with turnstile.slot_for("hog", "hog"):
        for count, thread in enumerate(threads, 1):
            thread.start()
            wait_for(lambda count=count: len(waiting) == count)
        with pytest.raises(QueueFull):
            ask("hog", 3)
        ask("bystander", "bystander")
    for thread in threads:
        thread.join()
    assert passed == ["bystander", 1, 2]


def test_portraits_are_free_for_players_too(arena, as_owner, monkeypatch):
    portrait = f"{arena.gladiator.get_absolute_url()}portrait.svg"
    as_owner.get(portrait)
    monkeypatch.setattr(throttle, "PAGES_ALLOWED_MS", 0)
    assert [as_owner.get(each).status_code for each in (portrait, "/stable/")] == [200, 429]


def test_an_address_makes_ten_accounts_a_day_even_if_it_deletes_them(time_machine):
    assert [sign_up(f"player{number}").status_code for number in range(10)] == [302] * 10
    erase(Player.objects.get(username="player0"))
    assert "may make 10 accounts a day" in sign_up("eleventh").text
    assert sign_up("neighbor", THERE).status_code == 302
    assert HERE not in str(list(Arrival.objects.values()))
    time_machine.shift(timedelta(hours=25))
    assert sign_up("eleventh").status_code == 302
    time_machine.shift(timedelta(days=29, hours=12))
    tick()
    assert Arrival.objects.get().player.username == "eleventh"


def test_a_sign_up_that_loses_the_last_place_while_it_is_saved_is_told_and_leaves_no_account(settings):
    settings.ARENA_SIGNUPS_A_DAY = 1

    def rival(instance, created, **_):
        if created and instance.username == "slow":
            sign_up("quick")

    post_save.connect(rival, Player)
    try:
        assert "may make 1 account a day" in sign_up("slow").text
    finally:
        post_save.disconnect(rival, Player)
    assert [player.username for player in Player.objects.all()] == ["quick"]


def test_by_invitation_only_there_is_no_such_limit(settings):
    settings.ARENA_SIGNUPS, settings.ARENA_SIGNUPS_A_DAY = "invite", 1
    onward = f"/accounts/signup/?next={club('Ann').invitation_path}"
    for name in "First", "Second":
        account = {"username": name, "password1": site.PASSWORD, "password2": site.PASSWORD}
        assert Client().post(onward, account).status_code == 302


def test_an_operator_sees_who_takes_the_queue_and_bans_an_addresss_accounts_at_once(arena):
    for name, address in ("Sock", HERE), ("Puppet", HERE), ("Honest", THERE):
        sign_up(name, address)
    operator = site.signed_in(Player.objects.create_superuser("Operator"))
    page = operator.get("/admin/accounts/queueshare/")
    first = page.context["cl"].result_list[0]
    assert first.username == "Livia"
    assert first.battle_count == arena.gladiator.appearances.count()
    ((address, label),) = page.context["cl"].filter_specs[0].lookup_choices
    assert label.endswith("2 accounts, 0 battles")
    everyone_listed = {"action": "ban", "select_across": 1, "index": 0, "_selected_action": first.pk}
    asked = operator.post(f"/admin/accounts/queueshare/?address={address}", everyone_listed).context["chosen"]
    assert not Player.objects.filter(is_active=False).exists()
    answer = {"action": "ban", "confirmed": "yes", "_selected_action": [each.pk for each in asked]}
    operator.post(f"/admin/accounts/queueshare/?address={address}", answer)
    assert set(Player.objects.filter(is_active=False).values_list("username", flat=True)) == {"Sock", "Puppet"}


def test_every_page_says_how_it_may_be_cached_and_that_it_may_differ_for_htmx(arena, client, as_owner):
    for path in [*site.public_pages(arena.gladiator), "/no-such-page/", "/api/v1/titles", "/accounts/login/"] * 2:
        visitors, players = client.get(path), as_owner.get(path)
        assert "HX-Request" in visitors["Vary"], path
        assert "no-" in visitors["Cache-Control"], path
        assert "private" in players["Cache-Control"], path
    assert "Cookie" not in as_owner.get(f"{arena.gladiator.get_absolute_url()}portrait.svg")["Vary"]

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from django.utils.http import http_date

from arena_site.contests.rules.formats import Format
from arena_site.contests.services import dueling, hosting
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.models import Delivery, Device, DeviceSession, Item
from arena_site.notifications import outbox
from arena_site.notifications.push import client, quiet_hours, sessions, signing
from arena_site.notifications.push.devices import forget_ended_subscriptions
from arena_site.player_pages.account_closing import ban, erase
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import as_, challenge, club, duel, enter, having_watched, player
from tests.fight_night.arenas import skip_the_night
from tests.hourly.arenas import QUICK
from tests.notifications.conftest import MORNING_THERE
from tests.notifications.stand_in import HANG


def test_a_challenge_and_an_answer_are_signed_encrypted_and_lead_to_the_duel_without_its_result(clock, push, settings):
    settings.ARENA_URL = "https://arena.example:8443"
    key = push.subscribe("Ann").get("/news/push/").json()["key"]
    push.subscribe("Ann", "tablet")
    waiting = challenge("Bob", "Ann", taunt="<b>Hi</b>")
    assert push.after() == ["Bob challenged you to a duel. “<b>Hi</b>” Answer it!"] * 2
    assert [path for path, _ in push.received] == ["/phone", "/tablet"]
    message = push.received[0][1]
    assert message["signer"] == key
    assert message["contact"] == "https://arena.example"
    assert message["address"] == waiting.get_absolute_url()
    assert round(message["ttl"] / 3600, 1) == 10.5  # until bedtime

    fought = duel("Ann", "Cat")
    assert push.after() == ["Cat answered your challenge. Watch the duel!"] * 2
    assert push.received[0][1]["address"] == fought.get_absolute_url()
    assert push.after() == []
    assert Delivery.objects.count() == 0


@pytest.mark.parametrize(
    ("answer", "has_the_device", "wait"),
    [
        ((201, {}), True, None),
        ((404, {}), False, None),
        ((410, {}), False, None),
        ((401, {}), True, 30),
        ((403, {}), True, 30),
        ((406, {"Retry-After": "120"}), True, 120),
        ((406, {}), True, 60),
        ((413, {}), True, None),
        ((503, {"Retry-After": "300"}), True, 300),
        ((307, {"Location": "/elsewhere"}), True, None),
        ((429, {"Retry-After": "120"}), True, 120),
        ((503, {}), True, 30),
        (HANG, True, 30),
    ],
    ids=str,
)
def test_what_the_service_answers(clock, push, monkeypatch, caplog, answer, has_the_device, wait):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.5 if answer == HANG else 10)
    push.subscribe("Ann")
    challenge("Bob", "Ann")
    push.answers = [answer]
    assert len(push.after()) == 1
    assert Device.objects.exists() == has_the_device
    assert Delivery.objects.exists() == bool(wait)
    assert len(push.after((wait or 20) - 10)) == 0
    assert len(push.after(15)) == bool(wait)
    assert "/phone" not in caplog.text


def test_it_keeps_quiet_at_night_where_the_device_is_and_then_drops_what_has_passed(clock, push):
    push.subscribe("Ann", zone="Europe/Berlin")  # 23:30
    challenge("Bob", "Ann")
    challenge("Dan", "Ann")
    duel("Ann", "Eve")
    dueling.decline(player("Ann"), challenge("Cat", "Ann"))
    assert push.after() == []
    assert push.after(8 * 3600) == []
    having_watched("Ann")
    assert push.after(1800) == ["2 challenges are waiting for you."]
    assert push.received[0][1]["address"] == "/duels/"
    assert push.after() == []
    assert Delivery.objects.count() == 0


def test_a_device_that_has_travelled_does_not_wait_for_the_morning_at_home(clock, push):
    push.subscribe("Ann", zone="Europe/Berlin")
    challenge("Bob", "Ann")
    assert push.after() == []
    push.subscribe("Ann", zone="America/Los_Angeles")
    assert len(push.after()) == 1


def test_a_card_that_was_fought_at_night_is_told_in_the_morning(eve, push):
    push.subscribe("eve", zone="Asia/Kolkata")
    eve.play()
    assert push.after() == []
    assert len(push.after(8 * 3600)) == 1


def test_no_last_call_goes_to_a_host_who_has_just_opened_it_or_when_it_is_full(clock, push, monkeypatch):
    office = club("Ann", "Bob", "Cat")
    cup = hosting.host(player("Ann"), Format.CUP, "Office Cup", OPEN, 2, club=office)
    push.subscribe("Ann", "Ann")
    push.subscribe("Bob", "Bob")
    push.after()
    assert [path for path, _ in push.received] == ["/Bob"]
    enter(cup, Bob=QUICK, Cat=QUICK)
    monkeypatch.setattr(type(cup), "most_entries", 2)
    assert push.after(1900) == []
    monkeypatch.setattr(type(cup), "most_entries", 3)
    assert len(push.after()) == 1


def test_six_a_day(clock, push):
    push.subscribe("Ann")
    sent = [challenge(f"Caller{number}", "Ann") and len(push.after()) for number in range(8)]
    assert sent == [1] * 6 + [0] * 2
    assert push.after(20 * 3600) == []
    assert len(push.after(3600)) == 1


def test_each_kind_can_be_turned_off(clock, push):
    ann = push.subscribe("Ann")
    page = ann.post("/news/outside/", {"action": "push_topics", "topic": ["duel_fought", "nonsense"]}, follow=True)
    assert [topic for topic, _, is_wanted in page.context["pushed"] if is_wanted] == ["duel_fought"]
    challenge("Bob", "Ann")
    duel("Ann", "Cat")
    assert push.after() == ["Cat answered your challenge. Watch the duel!"]
    assert push.after() == []
    assert len(json.loads(ann.get("/accounts/data.json").text)["not_pushed"]) == 4


def test_a_night_that_has_been_watched_is_not_pushed(eve, push):
    eve.play()
    skip_the_night(push.subscribe("dee", zone="UTC"))
    assert push.after() == []


@pytest.mark.parametrize("strike", ["", "psi"], ids=["no plan", "a sealed plan"])
def test_a_title_fight_is_told_an_hour_before_and_then_the_card_and_neither_is_news(eve, push, strike):
    eve.seal("Bea", strike, strike)
    for name in "dee", "bob", "eve":
        push.subscribe(name, name, "UTC")
    push.after()
    told = {path: (message["text"], message["address"]) for path, message in push.received}
    assert told == {
        "/dee": (
            "Bea is in the line-up for the Bronson title within the hour. You can choose its plan until then.",
            "/fight-night/",
        ),
        "/bob": (
            "2 of your gladiators are in the line-up within the hour. You can choose their plans until then.",
            "/fight-night/",
        ),
    }
    assert push.after(60) == []
    eve.play()
    assert push.after() == ["Fight night is ready to watch."] * 3
    assert {message["address"] for _, message in push.received} == {"/fight-night/2/"}
    assert push.after(60) == []
    assert "ready to watch" not in site.words(as_("eve").get("/news/"))
    assert push.after(3 * 86400) == []
    assert Item.objects.reminders().count() == 0


def test_a_title_fight_that_is_taken_off_the_bill_or_fought_meanwhile_is_not_told(eve, push):
    push.subscribe("dee", "dee", "UTC")
    push.subscribe("ann", "ann", "UTC")
    push.answers = [(503, {})] * 2
    assert len(push.after()) == 2
    place_order(eve["Bea"], Instruction.WITHDRAW)
    eve.close_again()
    push.answers = [(429, {"Retry-After": "3300"})]
    assert ["Vera" in text for text in push.after(40)] == [True]
    assert push.after(3400) == []
    assert Delivery.objects.count() == 0


@pytest.mark.parametrize(("closes_in", "told_after"), [(8, 5), (19, 9.5)], ids=["by day", "at night"])
def test_a_member_with_no_entry_gets_a_last_call_while_they_are_awake(clock, push, closes_in, told_after):
    office = club("Ann", "Bob", "Cat")
    cup = enter(hosting.host(player("Ann"), Format.CUP, "Office Cup", OPEN, closes_in, club=office), Ann=QUICK)
    cup.closes_at = timezone.now() + timedelta(hours=closes_in)
    cup.save()
    for name in "Ann", "Bob", "Stranger":
        push.subscribe(name, name)
    assert push.after(told_after * 3600 - 60) == []
    closes = f"{cup.closes_at.astimezone(ZoneInfo(MORNING_THERE)):%A %H:%M}"
    assert push.after(120) == [f"You can still enter Office Cup, until {closes}."]
    assert [(path, message["address"]) for path, message in push.received] == [("/Bob", cup.get_absolute_url())]
    assert push.after(60) == []


def test_the_night_is_by_the_wall_clock_when_summer_time_ends():
    evening = datetime(2026, 10, 24, 22, 30, tzinfo=ZoneInfo("Europe/London"))
    assert quiet_hours.next_time(quiet_hours.MORNING, evening).isoformat() == "2026-10-25T08:00:00+00:00"
    assert [quiet_hours.is_night(evening.replace(hour=hour)) for hour in (7, 8, 21, 22)] == [True, False, False, True]


@pytest.mark.parametrize("ending", ["signs out", "turns it off", "is banned", "is erased", "another takes the browser"])
def test_a_device_is_removed(clock, push, ending):
    phone = push.subscribe("Ann")
    push.subscribe("Ann", "tablet")
    {
        "signs out": lambda: phone.post("/accounts/logout/"),
        "turns it off": lambda: phone.post("/news/push/", push.subscription() | {"leave": ""}),
        "is banned": lambda: ban(player("Ann")),
        "is erased": lambda: erase(player("Ann")),
        "another takes the browser": lambda: push.subscribe("Bob"),
    }[ending]()
    left = Device.objects.exclude(outlet__player__username="Bob").values_list("endpoint", flat=True)
    assert [each.rpartition("/")[2] for each in left] == ([] if ending.startswith("is ") else ["tablet"])


def test_a_new_password_removes_the_devices_that_it_signs_out(push):
    site.player("Ann")
    phone = push.subscribe("Ann")
    push.subscribe("Ann", "stolen")
    phone.post(
        "/accounts/password/change/",
        {"oldpassword": site.PASSWORD} | dict.fromkeys(("password1", "password2"), "x y z 123 q"),
    )
    assert Device.objects.get().endpoint.endswith("/phone")
    assert sessions.is_signed_in(Device.objects.get())


def test_subscribing_again_adds_nothing_and_a_player_has_ten_devices(push):
    push.subscribe("Ann")
    phone = push.subscribe("Ann")
    push.subscribe("Ann", "renewed", client=phone)
    assert Device.objects.count() == 1
    for number in range(12):
        push.subscribe("Ann", str(number))
    assert [each.endpoint.rpartition("/")[2] for each in Device.objects.order_by("pk")] == list(map(str, range(2, 12)))


@pytest.mark.parametrize(
    ("endpoint", "is_listed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://a..push.apple.com/a", False),
        ("https://xpush.apple.com/a", False),
    ],
)
def test_which_addresses_will_do(endpoint, is_listed):
    assert client.may_send_to(endpoint) == is_listed


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "https://unlisted.invalid/a"},
        {"p256dh": "B" + "A" * 86},
        {"auth": "short"},
        *({"time_zone": each} for each in ("Mars/Olympus", "../../etc/passwd", "Europe", "", "__init__/x", "zone.tab")),
    ],
    ids=str,
)
def test_a_subscription_that_could_not_be_used_is_refused_with_the_reason(push, wrong):
    answer = as_("Ann").post("/news/push/", push.subscription() | {"time_zone": "UTC"} | wrong)
    assert answer.status_code == 400
    assert bool(answer.json()["detail"])
    assert Device.objects.count() == 0
    assert Client().post("/news/push/", push.subscription() | {"time_zone": "UTC"}).status_code == 403


def test_the_key_is_made_once_and_shared_with_the_secret_key_and_a_lost_one_drops_its_devices(clock, push, settings):
    first, file = signing.public_key(), settings.ARENA_DATA_DIR / "push_key"
    assert file.stat().st_mode & 0o777 == 0o600
    file.unlink()
    assert signing.public_key() == first
    push.subscribe("Ann")
    settings.SECRET_KEY = "another " * 10
    assert signing.public_key() == first

    file.unlink()
    challenge("Bob", "Ann")
    assert push.after() == []
    assert Device.objects.count() == 0
    push.subscribe("Ann")
    challenge("Cat", "Ann")
    assert len(push.after()) == 1
    assert push.received[0][1]["signer"] != first


def test_a_host_that_is_no_longer_listed_is_not_sent_to_and_with_none_nothing_is_offered(clock, push, settings):
    ann = push.subscribe("Ann")
    assert "js/push.js" in ann.get("/news/outside/").text
    settings.ARENA_PUSH_HOSTS = []
    challenge("Bob", "Ann")
    assert push.after() == []
    assert Device.objects.count() == 0
    assert "js/push.js" not in ann.get("/news/outside/").text


@pytest.mark.parametrize(
    "ending", ["a restore", "changepassword", "it expires", "a new secret key", "signing out early"]
)
def test_nothing_is_sent_once_the_session_that_subscribed_has_ended(clock, push, settings, ending):
    phone, ann = push.subscribe("Ann"), player("Ann")
    if ending == "a restore":
        Session.objects.all().delete()
        DeviceSession.objects.all().delete()
    elif ending == "changepassword":
        ann.set_password("from the operator")
        ann.save()
    elif ending == "it expires":
        Session.objects.update(expire_date=timezone.now())
        phone.post("/accounts/logout/")
    elif ending == "a new secret key":
        settings.SECRET_KEY = "another " * 10
    else:
        Session.objects.all().delete()  # as if before the device was stored
    challenge("Bob", "Ann")
    assert push.after() == []
    assert not Device.objects.exists()


def test_a_player_who_visits_goes_on_being_told_and_one_who_does_not_loses_the_device(clock, push):
    phone = push.subscribe("Ann")
    push.subscribe("Ann", "drawer")
    for _ in range(3):
        push.after(10 * 86400)
        phone.get("/stable/")
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    forget_ended_subscriptions()
    assert Device.objects.get().endpoint.endswith("/phone")
    challenge("Bob", "Ann")
    assert len(push.after()) == 1


def test_retry_after_may_be_a_date(clock, push):
    push.subscribe("Ann")
    challenge("Bob", "Ann")
    push.answers = [(503, {"Retry-After": http_date(timezone.now().timestamp() + 600)})]
    assert [len(push.after(seconds)) for seconds in (2, 580, 30)] == [1, 0, 1]


def test_a_service_that_keeps_refusing_our_token_costs_no_device(clock, push, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_FAILURES", 2)
    push.subscribe("Ann")
    challenge("Bob", "Ann")
    push.answers = [(403, {})] * 3
    assert [len(push.after(200)) for _ in range(5)] == [1, 1, 1, 1, 0]
    assert Device.objects.exists()


def test_an_endpoint_that_has_gone_is_not_taken_back(clock, push):
    phone = push.subscribe("Ann")
    push.answers = [(410, {})]
    challenge("Bob", "Ann")
    push.after()
    assert phone.post("/news/push/", push.subscription() | {"time_zone": "UTC"}).status_code == 410
    assert not Device.objects.exists()
    push.subscribe("Ann", "renewed", client=phone)


def test_a_token_is_used_for_six_hours_and_not_after_the_clock_is_set_back(clock, push, time_machine):
    def token_after(hours):
        time_machine.shift(hours * 3600)
        return signing.authorization(push.host, "https://arena.example.org")["Authorization"]

    first = token_after(0)
    assert token_after(5.9) == first
    assert (second := token_after(0.2)) != first
    assert token_after(-1) != second


@pytest.mark.parametrize(
    "site_address",
    ["https://gamebox", "https://gamebox.local", "http://localhost:8000", "https://192.0.2.1", "https://[::1]", ""],
)
def test_a_private_host_is_not_given_as_the_contact(site_address):
    assert signing.contact_for(site_address) == "mailto:arena@example.org"

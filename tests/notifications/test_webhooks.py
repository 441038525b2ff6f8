import os
import re
import sys
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from arena_site.clubs import membership
from arena_site.contests.services import sealed_entries
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.models import Delivery, Outlet
from arena_site.notifications import outbox, webhooks
from arena_site.notifications.outbox import send_due
from arena_site.notifications.webhooks import url_error
from tests import site
from tests.contests.arenas import as_, challenge, club, duel, player
from tests.notifications.stand_in import HANG, StandIn

HOSTS = ["discord.com", "hooks.slack.com"]
PATH = "/api/webhooks/1/a-b_C"
TAUNT = "@everyone <!channel> <@1> [a](http://a.example) `www.b.example` <http://c|d> &"


@pytest.fixture
def service(clock, tmp_path_factory, settings, monkeypatch):
    with StandIn(tmp_path_factory.mktemp("hooks")) as stand_in:
        settings.ARENA_WEBHOOK_HOSTS = [stand_in.host]
        monkeypatch.setenv("SSL_CERT_FILE", stand_in.authority)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        yield stand_in


def press(action, page="/news/outside/", **fields):
    return site.words(as_("Ann").post(page, {"action": action, **fields}, follow=True))


def after(clock, seconds):
    clock.wait(seconds / 3600)
    send_due()


@pytest.mark.parametrize(
    "url",
    [
        *(
            f"https://{host}{PATH}"
            for host in ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
        ),
        f"https://Discord.com{PATH}?thread_id=5",
        "https://hooks.slack.com/services/T/B/x",
    ],
)
def test_the_two_services_addresses_are_taken(url):
    assert url_error(url, HOSTS) == ""


@pytest.mark.parametrize(
    "url",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com.elsewhere.example{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://other.discord.com{PATH}",
        f"https://discord.com@elsewhere.example{PATH}",
        f"https://elsewhere.example\\@discord.com{PATH}",
        f"https://elsewhere.example#@discord.com{PATH}",
        f"https://dıscord.com{PATH}",
        f"https://127.0.0.1{PATH}",
        f"https://discord.com{PATH}\n",
        f"https://discord.com{PATH}/../../other",
        "https://discord.com/channels/1/2",
        "",
    ],
)
def test_no_other_address_is(url):
    assert url_error(url, HOSTS)


def test_nothing_is_sent_until_it_is_asked_for(service, mailoutbox):
    challenge("Bob", "Ann")
    send_due()
    assert service.received == []
    assert mailoutbox == []
    assert Delivery.objects.count() == 0
    assert f"sends only to {service.host}" in press("hook_on", url=f"https://elsewhere.example{PATH}")


def test_a_test_is_sent_once_and_the_page_tells_how_it_went_but_not_the_address(service):
    press("hook_on", url=service.discord)
    for _ in range(2):
        assert "A test is waiting to be sent." in press("hook_test")
    assert service.received == []
    send_due()
    assert service.texts == ["This is a test from The Arena. News will come here."]
    said = site.words(as_("Ann").get("/news/outside/"))
    assert "It was sent." in said
    assert "waiting" not in said
    assert "password" not in said
    assert as_("Ann").get("/accounts/data.json").json()["news_outlets"][0]["url"] == f"https://{service.host}"


@pytest.mark.parametrize("which", ["discord", "slack"])
def test_no_taunt_can_ping_or_link(service, which):
    press("hook_on", url=getattr(service, which))
    address = f"http://testserver{challenge('Bob', 'Ann', taunt=TAUNT).get_absolute_url()}"
    send_due()
    ((path, body),), (text,) = service.received, service.texts
    theirs, ours = "".join(text.split("`")[1::2]), "".join(text.split("`")[::2])
    assert not re.search(r"@\w|://|\w\.\w", theirs)
    if which == "discord":
        assert path == "/api/v10/webhooks/1/password?wait=true"
        assert body["allowed_mentions"] == {"parse": []}
        assert service.agent == "DiscordBot (http://testserver/, 1.0)"
        assert ours == f" challenged you to a duel.  Answer it! [Open]({address})"
    else:
        assert body["text"] == "News from The Arena"
        assert body["blocks"][0]["text"]["verbatim"]
        assert ours == f" challenged you to a duel.  Answer it! <{address}|Open>"
        assert not re.search("[<>]|&(?!amp;|lt;|gt;)", theirs)


def test_a_club_gets_one_message_an_hour_besides_duels_and_a_long_one_is_cut_to_fit(service, clock):
    office = club("Ann", "Bob")
    press("hook_on", f"/clubs/{office.pk}/manage/", url=service.discord)
    membership.join(player("Cat"), office.invitation)
    send_due()
    for number in range(50):
        membership.join(player(f"{'𠀀' * 25}{number}"), office.invitation)
    duel("Ann", "Bob")
    duel("Ann", "Outsider")
    for seconds in 2, 3500:
        after(clock, seconds)
    first, duels = service.texts
    assert "`Cat` joined" in first
    assert "fought a duel" in duels
    assert "joined" not in duels
    assert "Outsider" not in duels
    after(clock, 100)
    rest = service.texts[2]
    assert len(rest.encode("utf-16-le")) // 2 <= 2000
    assert rest.count("joined") + int(re.search(r"There are (\d+) more", rest)[1]) == 50
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [((429, {"Retry-After": "90.5"}), 90.5), ((429, {"Retry-After": "soon"}), 60), ((503, {}), 30), (HANG, 30)],
)
def test_a_limit_an_error_and_a_hang_are_waited_out_and_nothing_is_lost(service, clock, monkeypatch, answer, seconds):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 1 if answer == HANG else 10)
    service.answers = [answer]
    press("hook_on", url=service.slack)
    challenge("Bob", "Ann")
    send_due()
    after(clock, seconds - 10)
    assert len(service.received) == 1
    after(clock, 11)
    after(clock, 9000)
    assert service.texts == [service.texts[0]] * 2


def test_a_spent_allowance_is_waited_out_before_it_is_a_429(service, clock):
    service.answers = [(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "40"})]
    press("hook_on", url=service.discord)
    for name, seconds, sent in ("Bob", 0, 1), ("Cat", 20, 1), ("Dan", 21, 2):
        challenge(name, "Ann")
        after(clock, seconds)
        assert len(service.received) == sent


@pytest.mark.parametrize("status", [400, 307])
def test_a_refused_message_is_not_repeated_and_a_redirect_is_not_followed(service, clock, status):
    service.answers = [(status, {"Location": service.slack})]
    press("hook_on", url=service.discord)
    challenge("Bob", "Ann")
    after(clock, 0)
    after(clock, 9000)
    assert len(service.received) == 1
    assert f"({status})" in press("")


@pytest.mark.parametrize("answers", [[(401, {})], [(403, {})], [(404, {})], [(410, {})], [(500, {})] * 30])
def test_a_hook_that_is_gone_is_switched_off_and_its_owner_told(service, clock, answers):
    manage = f"{club('Ann', 'Bob').get_absolute_url()}manage/"
    service.answers = list(answers)
    press("hook_on", manage, url=service.slack)
    press("hook_test", manage)
    for _ in answers:
        after(clock, 3601)
    duel("Ann", "Bob")
    after(clock, 3601)
    assert len(service.received) == len(answers)
    assert "The webhook of The Office no longer works" in site.words(as_("Ann").get("/"))
    assert "is now off" in press("", manage)
    assert "News goes to your webhook" in press("hook_on", manage, url=service.slack)


def test_a_host_taken_off_the_list_gets_nothing_more(service, settings):
    press("hook_on", url=service.slack)
    challenge("Bob", "Ann")
    settings.ARENA_WEBHOOK_HOSTS = []
    send_due()
    assert service.received == []
    assert not Outlet.objects.get().is_on


def test_a_sender_that_dies_after_sending_repeats_that_message_once(service, clock, monkeypatch):
    press("hook_on", url=service.slack)
    challenge("Bob", "Ann")
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "_record_result", lambda *_, **__: sys.exit())
        with pytest.raises(SystemExit):
            send_due()
    for seconds, sent in (10, 1), (60, 2), (9000, 2):
        after(clock, seconds)
        assert len(service.received) == sent


def test_the_digest_needs_a_confirmed_address_comes_daily_with_news_and_stops_in_one_click(clock, settings, mailoutbox):
    settings.ARENA_SENDS_MAIL = True
    address = EmailAddress.objects.create(user=player("Ann"), email="ann@example.org")
    assert "needs a confirmed email address" in press("digest_on")
    EmailAddress.objects.update(verified=True)
    press("digest_on")
    for name in "Ann", "Bob":
        place_order(site.draft(player(name), name=f"{name} & Co"), Instruction.ENTER)
    challenge("Bob", "Ann")
    clock.play(2)
    send_due()
    assert mailoutbox == []
    for _ in range(3):
        after(clock, 86400)
    (mail,) = mailoutbox
    record = player("Ann").gladiators.get().record
    assert mail.to == [address.email]
    assert "Bob challenged you to a duel." in mail.body
    assert f"- Ann & Co: Won {record.wins}, lost {record.losses}, drew {record.draws}" in mail.body
    assert "List-Unsubscribe-Post" not in mail.extra_headers  # it is not to be claimed on http

    link, mail_program = mail.extra_headers["List-Unsubscribe"].strip("<>"), Client(enforce_csrf_checks=True)
    assert "Stop sending it" in mail_program.get(link).text
    for _ in range(2):
        assert "is off" in mail_program.post(link, {"List-Unsubscribe": "One-Click"}).text
    challenge("Cat", "Ann")
    after(clock, 86400)
    assert len(mailoutbox) == 1


def hook_up_a_club(service):
    office = club("Ann", "Bob")
    press("hook_on", f"{office.get_absolute_url()}manage/", url=f"https://{service.host}{PATH}")
    return office


def test_a_founder_who_leaves_takes_the_hook_along_and_the_next_is_told(service):
    membership.leave(player("Ann"), hook_up_a_club(service))
    assert not Outlet.objects.exists()
    assert "you now lead it. Its webhook went with them." in site.words(as_("Bob").get("/news/"))


def test_a_challenge_that_is_taken_back_in_time_is_not_sent(service):
    office = hook_up_a_club(service)
    sealed_entries.take_back(player("Ann"), challenge("Ann", "Bob"))
    assert not Delivery.objects.exists()
    assert "challenged Bob to a duel. It was canceled." in site.words(as_("Bob").get(office.get_absolute_url()))


def test_pasting_the_same_address_again_does_not_cut_a_wait_short(service):
    press("hook_on", url=f"https://{service.host}{PATH}")
    Outlet.objects.update(not_before=(later := timezone.now() + timedelta(minutes=10)))
    press("hook_on", url=f"https://{service.host}{PATH}")
    assert Outlet.objects.get().not_before == later


@pytest.mark.parametrize(
    ("fault", "words"), [("certificate", "could not verify the service"), ("off", "The connection was refused.")]
)
def test_a_fault_on_the_way_is_named_and_logged_without_the_password(service, monkeypatch, caplog, fault, words):
    press("hook_on", url=service.discord)
    press("hook_test")
    if fault == "certificate":
        monkeypatch.delenv("SSL_CERT_FILE")
    else:
        service.__exit__()
    send_due()
    assert words in press("")
    assert f"A webhook at {service.host}" in caplog.text
    assert "password" not in caplog.text


def test_a_hook_goes_by_way_of_the_proxy(service, tmp_path, monkeypatch):
    press("hook_on", url=service.discord)
    press("hook_test")
    with StandIn(tmp_path, is_a_proxy=True) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy.host}")
        send_due()
    assert proxy.received == [(service.host, None)]
    assert service.received == []


@pytest.mark.parametrize("hours", [3, 24 * 400])
def test_a_clock_set_back_leaves_each_wait_as_long_as_it_was(service, clock, hours):
    service.answers = [(429, {"Retry-After": "90"})]
    press("hook_on", url=service.slack)
    press("hook_test")
    send_due()
    for seconds, sent in (-hours * 3600, 1), (80, 1), (11, 2):
        after(clock, seconds)
        assert len(service.received) == sent


def test_a_delivery_written_as_its_outlet_was_removed_is_dropped(service):
    Delivery.objects.create(outlet_id=999)
    send_due()
    assert not Delivery.objects.exists()


def test_a_result_is_stored_as_a_code_and_an_earlier_releases_sentence_is_shown_as_it_is(service):
    service.answers = [(400, {})]
    press("hook_on", url=service.slack)
    press("hook_test")
    send_due()
    assert Outlet.objects.get().last_result == "refused"
    assert "The service refused the message (400)." in press("")
    Outlet.objects.update(last_result="It asked us to wait (429).")
    assert "It asked us to wait (429)." in press("")

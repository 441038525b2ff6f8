"""Reads contests, clubs, laurels and every kind of news in the made-up language."""

from dataclasses import replace

import feedparser
import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone, translation

from arena_site.accounts.models import Player
from arena_site.contests.services import dueling, hosting, sealed_entries
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.laurels.models import Laurel
from arena_site.laurels.rules.definitions import DEFINITIONS
from arena_site.news.inbox import Tally, timeline
from arena_site.news.models import Item, Outlet
from arena_site.news.publish import tell
from arena_site.notifications import digest, outbox, send_results
from gladiators.rules.twists import OPEN
from tests.contests.arenas import (
    as_,
    challenge,
    club,
    duel,
    enter,
    form,
    having_watched,
    host,
    player,
    today,
    with_an_easy_boss,
)
from tests.contests.conftest import clock
from tests.hourly.arenas import QUICK, SLOW
from tests.languages.made_up import CLOSING, HEADERS, LANGUAGE, OPENING
from tests.languages.unmarked import unmarked_in_page, unmarked_in_text
from tests.news.released_items import every_item
from tests.notifications.conftest import push

__all__ = ["clock", "push"]

pytestmark = pytest.mark.usefixtures("database", "made_up_language")

NAMES = ["Office Cup", "Big Boss", "Middle Boss", "Last Boss", *(each.name for each in (QUICK, SLOW, *QUICK.attacks))]
FIVE = {"Ann": QUICK, "Bob": SLOW, "Cat": SLOW, "Dan": SLOW, "Eve": SLOW}
HOOKS = "https://hooks.invalid/api/webhooks/1/a", "https://hooks.invalid/services/T/B/a"


def unmarked_in(response):
    assert response.status_code in (200, 404)
    assert OPENING in response.text
    return unmarked_in_page(response.text, NAMES)


def unmarked_on(paths, readers=("Ann", "Bob", "Stranger", None)):
    found = {}
    for name in readers:
        client = as_(name) if name else Client()
        for path in paths:
            if words := unmarked_in(client.get(path, headers=HEADERS, follow=True)):
                found[path, name] = words
    return found


def unmarked_after(name, path, fields=None):
    return unmarked_in(as_(name).post(path, fields, headers=HEADERS, follow=True))


def test_duels_in_every_state(clock):
    expired = challenge("Ann", "Bob")
    clock.wait(169)
    declined, canceled = challenge("Ann", "Bob"), challenge("Ann")
    dueling.decline(player("Bob"), declined)
    sealed_entries.call_off(player("Ann"), canceled)
    fought = [duel(), duel(builds=(SLOW, SLOW))]
    duels = [expired, declined, canceled, *fought, challenge("Ann", "Bob", taunt="Bob"), challenge("Ann")]
    urls = [each.get_absolute_url() for each in duels]
    fights = [f"{each.get_absolute_url()}{part}" for each in fought for part in ("ties/1/1/1/", "?result=1")]
    builders = [f"{urls[0]}enter/", f"{urls[-2]}enter/", "/duels/new/giants/", f"/duels/new/open/{player('Bob').pk}/"]
    assert unmarked_on(["/duels/", *urls, *fights, *builders, f"{urls[0]}report/", "/duels/"]) == {}


@pytest.mark.parametrize("kind", ["cup", "league"])
def test_cups_and_leagues_in_every_state(clock, kind):
    url, lonely = host(kind, **FIVE).get_absolute_url(), host(kind, Ann=QUICK).get_absolute_url()
    paths = [url, lonely, "/cups/", "/cups/?mine=1"]
    assert unmarked_on([*paths, f"{url}enter/", "/cups/host/"]) == {}
    clock.wait(0.5)
    assert unmarked_on(paths) == {}
    clock.tick()
    assert unmarked_on([*paths, f"{url}ties/1/1/"]) == {}
    clock.play(4)
    having_watched("Ann")
    having_watched("Bob")
    assert unmarked_on([*paths, f"{url}?follow=0", f"{url}ties/1/1/", f"{url}ties/3/1/2/"]) == {}


def test_the_puzzle_the_daily_cup_and_the_season(clock):
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    answer_puzzle(player("Bob"), today(), SLOW)
    cup = enter(today().cup, Ann=QUICK, Bob=SLOW).get_absolute_url()
    paths = ["/puzzle/", "/puzzle/1/", "/puzzle/1/fights/1/", cup, "/cups/", "/season/?month=202611"]
    assert unmarked_on(paths) == {}
    clock.wait(2)
    assert unmarked_on(["/puzzle/", "/cups/"]) == {}
    clock.tick()
    with_an_easy_boss()
    assert unmarked_on(paths) == {}
    clock.next_day()
    assert unmarked_on(["/season/", "/season/?month=202611"]) == {}


def test_clubs(clock):
    office = club("Ann", "Bob")
    url = office.get_absolute_url()
    assert unmarked_after("Ann", f"{url}manage/", {"action": "weekly_on"}) == []
    league = office.contests.get()
    with translation.override(LANGUAGE):
        assert unmarked_in_text(str(league)) == []
    paths = [url, f"{url}manage/", f"{url}close/", f"{url}news/", league.get_absolute_url(), "/clubs/"]
    invitations = [office.invitation_path, f"{office.invitation_path}report/", "/clubs/join/gone/"]
    assert unmarked_on([*paths, *invitations]) == {}
    for action in "invitation", "weekly_off", "remove", "leave", "close":
        assert unmarked_after("Ann", f"{url}manage/", {"action": action, "member": player("Bob").pk}) == []


def test_what_buttons_and_forms_answer(clock):
    cup, waiting = host(hours=5, Ann=QUICK).get_absolute_url(), challenge("Bob", "Ann").get_absolute_url()
    with_an_easy_boss()
    for name, path, fields in (
        ("Bob", f"{cup}enter/", form(SLOW)),
        *((name, f"{cup}{action}/", {}) for action in ("close", "take-back", "call-off") for name in ("Cat", "Ann")),
        ("Cat", f"{waiting}decline/", {}),
        ("Ann", f"{waiting}enter/", form(SLOW)),
        ("Ann", "/duels/refuse/", {}),
        ("Ann", "/duels/refuse/", {"challenger": player("Bob").pk, "undo": ""}),
        ("Ann", "/cups/host/", {"hours": 0}),
        ("Ann", "/puzzle/1/answer/", form(QUICK)),
        ("Ann", "/puzzle/1/answer/", form(SLOW)),
        *(("Ann", "/news/outside/", {"action": each}) for each in ("feed_on", "digest_on", "hook_on", "push_topics")),
    ):
        assert unmarked_after(name, path, fields) == [], path


@pytest.fixture
def items(clock):
    """One for every sentence of the news, each in a fold of its own."""
    items = list(every_item().values())
    Item.objects.all().delete()
    tell(items)
    for item in items:
        Item.objects.filter(pk=item.pk).update(fold=str(item.pk))
    return list(Item.objects.to_tell().order_by("-pk"))


def test_every_topic_on_the_page(items):
    client, club_id = as_("Ann"), player("Ann").memberships.get().club_id
    for path in "/news/", f"/clubs/{club_id}/news/":
        for item in [None, *items[::20]]:
            page = client.get(path, {"before": item.pk} if item else {}, headers=HEADERS)
            assert unmarked_in(page) == []


@pytest.mark.parametrize("times", [1, 2])
def test_every_topic_as_text_alone_and_repeated(items, times):
    with translation.override(LANGUAGE):
        for headline in timeline(items):
            assert unmarked_in_text(replace(headline, times=times).say(), NAMES) == [], headline.item.topic


def test_every_topic_in_a_feed(items, monkeypatch):
    monkeypatch.setattr("arena_site.notifications.feed._ENTRIES", len(items))
    as_("Ann").post("/news/outside/", {"action": "feed_on"})
    Player.objects.update(language=LANGUAGE)
    feed = feedparser.parse(Client().get(f"/news/feed/{Outlet.objects.get().token}/").content)
    assert len(feed.entries) == sum(bool(item.player_id) for item in items)
    assert unmarked_in_text(" ".join([feed.feed.title, *(entry.title for entry in feed.entries)]), NAMES) == []


@pytest.mark.parametrize("url", HOOKS)
def test_every_topic_in_a_webhook(items, url):
    outlet, headlines = Outlet(url=url, site="https://arena.invalid"), timeline(items)
    with translation.override(LANGUAGE):
        lines = [line for each in headlines for line in outbox.message(outlet, [each])]
        lines += outbox.message(outlet, headlines, is_a_test=True)
    assert unmarked_in_text("\n".join(lines).replace("|", " "), NAMES) == []


def test_every_topic_in_a_digest(items, settings, mailoutbox):
    settings.ARENA_SENDS_MAIL = True
    EmailAddress.objects.create(user=player("Ann"), email="ann@example.org", verified=True)
    outlet = Outlet(player=player("Ann"), token="token", site="https://arena.invalid")
    with translation.override(LANGUAGE):
        for headline in timeline(items):
            digest.send(outlet, [headline], Tally(), [Tally(1, "Hers")])
    assert len(mailoutbox) == len(items)
    text = "\n".join(f"{mail.subject}\n{mail.body}" for mail in mailoutbox)
    # Without the space, the end of a sentence would be read as part of its URL.
    assert unmarked_in_text(text.replace(CLOSING, f" {CLOSING}"), NAMES) == []


def test_the_push_messages_of_contests(clock, push):
    Player.objects.filter(pk=player("Ann").pk).update(language=LANGUAGE)
    hosting.host(player("Bob"), "cup", "Office Cup", OPEN, 2, club=club("Bob", "Ann"))
    push.subscribe("Ann")
    challenge("Bob", "Ann")
    duel("Ann", "Cat")
    texts = [text for _ in range(3) for text in push.after()]
    assert len(texts) == 3
    assert unmarked_in_text("\n".join(texts), NAMES) == []


def test_the_push_messages_of_a_fight_night(eve, push):
    push.subscribe("dee", zone="UTC")
    Player.objects.update(language=LANGUAGE)
    texts = push.after()
    eve.play()
    texts += push.after()
    assert len(texts) == 2
    assert unmarked_in_text("\n".join(texts)) == []


def test_every_result_of_sending(clock):
    outlet = Outlet.objects.create(player=player("Ann"), kind="hook", url=HOOKS[0], last_tried_at=timezone.now())
    for code in send_results._DESCRIPTIONS:
        Outlet.objects.filter(pk=outlet.pk).update(last_result=code, last_status=400)
        assert unmarked_on(["/news/outside/"], ["Ann"]) == {}


def test_every_laurel(clock):
    with translation.override(LANGUAGE):
        for laurel in DEFINITIONS.values():
            assert unmarked_in_text(f"{laurel.name} {laurel.asks}") == []
    player("Ann")
    assert unmarked_on(["/players/Ann/"], ["Ann"]) == {}
    Laurel.objects.bulk_create(Laurel(player=player("Ann"), key=key, earned_at=timezone.now()) for key in DEFINITIONS)
    assert unmarked_on(["/players/Ann/"], ["Ann"]) == {}


def test_the_api_logs_and_downloads_are_the_same_as_in_english(clock):
    fought, cup = duel().get_absolute_url(), enter(today().cup, Ann=QUICK, Bob=SLOW)
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    Laurel.objects.create(player=player("Ann"), key="duel", earned_at=timezone.now())
    clock.next_day()
    logs = [f"{url}ties/1/1/1/log.{kind}" for url in (fought, cup.get_absolute_url()) for kind in ("txt", "json")]
    api = ["cups", f"cups/{cup.pk}", "puzzle?number=1", "puzzle?number=9", "season", "season?month=13", "openapi.json"]
    ann = as_("Ann")
    for path in (*logs, *(f"/api/v1/{each}" for each in api), "/accounts/data.json"):
        assert ann.get(path, headers=HEADERS).text == ann.get(path).text, path

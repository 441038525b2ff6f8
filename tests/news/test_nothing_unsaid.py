"""Whoever a thing concerns hears of it, once, in a sentence that reads well."""

import re

import pytest

from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.contests.services import dueling, hosting, sealed_entries
from arena_site.hourly.models import Arena
from arena_site.news import from_title_schedule
from arena_site.news.headlines import Headline
from arena_site.news.models import Item, Topic
from arena_site.player_pages.account_closing import ban, erase
from combat.models import Hour
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import as_, challenge, club, enter, host, player, today
from tests.hourly.arenas import QUICK, SLOW

pytestmark = pytest.mark.usefixtures("clock")


def told(**reader):
    return [Headline(item).say() for item in Item.objects.filter(**reader).order_by("pk")]


def test_a_challenger_hears_of_a_lapse(clock):
    challenge("Ann", "Bob")
    challenge("Ann")
    clock.wait(168)
    clock.play()
    assert told(player=player("Ann")) == [
        "Your challenge to Bob expired.",
        "Your open challenge expired.",
    ]


def test_a_challenge_that_lapses_during_a_pause_is_blamed_on_nobody(clock):
    challenge("Ann", "Bob")
    Arena.objects.update(paused=True)
    clock.wait(169)
    Arena.resume()
    clock.play()
    assert told(player=player("Ann")) == ["Your challenge expired while the arena was paused."]


@pytest.mark.parametrize(("close", "name"), [(ban, "Bob"), (erase, "Former Player")])
def test_a_player_whose_account_is_closed_is_not_said_to_have_declined(clock, close, name):
    waiting = challenge("Ann", "Bob")
    close(player("Bob"))
    assert told(player=player("Ann")) == [f"Your challenge has ended, since {name} can no longer answer it."]
    for address in waiting.get_absolute_url(), "/duels/":
        assert not re.search("Declined|was declined", site.words(as_("Ann").get(address)))


def test_a_host_who_did_not_enter_hears_the_result(clock):
    host(Bob=QUICK, Cat=SLOW)
    clock.play(2)
    assert told(player=player("Ann")) == ["Bob won Office Cup, which you hosted."]


@pytest.mark.parametrize(
    ("caller", "ending"),
    [("Bob", " by its host, Bob."), ("Ann", " by the club's founder."), (None, ", since too few entered.")],
)
def test_a_club_hears_of_a_call_off_and_why(clock, caller, ending):
    office = club("Ann", "Bob", "Cat")
    cup = hosting.host(player("Bob"), "cup", "Ours", OPEN, 1, club=office)
    if caller:
        sealed_entries.call_off(player(caller), cup)
    else:
        clock.play()
    sentence = f"Ours was canceled{ending}"
    assert told(club=office)[-1] == sentence
    assert {name for name in ("Ann", "Bob", "Cat") if sentence in told(player=player(name))} == {
        "Ann",
        "Bob",
        "Cat",
    } - {caller}


def test_a_declined_challenge_is_a_big_moment_for_nobody():
    club("Ann", "Bob")
    dueling.decline(player("Bob"), challenge("Ann", "Bob"))
    assert not Item.objects.filter(is_big=True).exists()


def test_names_keep_their_own_spelling_and_a_deleted_player_has_none():
    office = club("ann", "bob")
    contest = challenge("bob", "ann")
    erase(player("bob"))
    assert told(club=office) == [
        "ann joined the club.",
        "Former Player challenged ann to a duel. It was canceled.",
        "Former Player is no longer in the club.",
    ]
    assert "Former Player challenges" in site.words(as_("ann").get(contest.get_absolute_url()))


def test_going_in_and_out_of_a_club_is_told_once():
    office = club("Ann")
    for _ in range(3):
        membership.join(player("Bob"), office.invitation)
        membership.leave(player("Bob"), office)
    assert told(club=office) == ["Ann joined the club.", "Bob is no longer in the club."]


@pytest.mark.usefixtures("version_2")
def test_a_title_fight_that_slips_or_is_overtaken_for_a_while_is_announced_once(monkeypatch):
    hers, last = site.draft(player("Ann")), Hour.objects.get()

    def billed_for(*times):
        about = {"player": hers.owner, "topic": Topic.BILLED, "gladiator": hers, "weight_class": "villanova"}
        items = [Item(**about, params={"starts_at": f"2026-11-30T{each}:00+00:00"}) for each in times]
        monkeypatch.setattr(from_title_schedule, "_due", lambda titles: items)
        from_title_schedule.bill_title_fights(last)
        return [(item.pk, Headline(item).say()[-10:]) for item in Item.objects.filter(player=hers.owner)]

    ((first, _),) = billed_for("02:00")
    assert [billed_for("04:00"), billed_for(), billed_for("06:00")] == [
        [(first, "04:00 UTC.")],
        [],
        [(first, "06:00 UTC.")],
    ]


def test_the_to_do_list_has_hosted_and_club_contests():
    office = club("Bob", "Ann")
    hosting.host(player("Bob"), "league", "Club League", OPEN, 5, club=office)
    host(name="Her Own", hours=6)
    host(name="Entered", by="Cat", hours=3, Ann=QUICK)
    host(name="Not Hers", by="Cat")
    enter(today().cup, Bob=SLOW)
    summary = as_("Ann").get("/").context["contests"]
    assert [each.name for each in summary.hosted] == ["Club League", "Her Own", "Entered"]
    assert "Entered You are in. It has 1 entry." in site.words(as_("Ann").get("/"))


def test_saving_in_the_admin_tells_of_a_renaming_only_if_there_was_one(clock):
    operator = site.signed_in(Player.objects.create_superuser("Boss"))
    cup, gladiator = host(hours=9), site.enter(site.draft(player("Ann"), "juggler"))
    clock.play()
    names = "\r\n".join(attack.name for attack in gladiator.build.attacks)
    for address, sent in (
        (f"contests/contest/{cup.pk}", {"name": cup.name}),
        (f"gladiators/gladiator/{gladiator.pk}", {"name": gladiator.name, "attack_names": names}),
    ):
        for name, is_told in (sent["name"], False), ("Another Name", True):
            Item.objects.all().delete()
            assert operator.post(f"/admin/{address}/change/", sent | {"name": name}).status_code == 302
            assert Item.objects.filter(topic=Topic.RENAMED).exists() == is_told

import re

import pytest
from django.test import Client

from arena_site.accounts.models import BlockedWord, Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.contests.models import State
from arena_site.contests.rules.formats import Format
from arena_site.contests.services import hosting
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.models import Outlet
from arena_site.player_pages.account_closing import erase
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import (
    as_,
    audit,
    challenge,
    club,
    duel,
    enter,
    form,
    having_watched,
    host,
    named,
    now_is,
    player,
    with_an_easy_boss,
)
from tests.hourly.arenas import QUICK, SLOW

pytestmark = pytest.mark.usefixtures("clock")

ACCOUNT = {"username": "Newcomer", "password1": site.PASSWORD, "password2": site.PASSWORD}
HOOK = "https://hooks.invalid/api/webhooks/1/password"


def members(of):
    return list(of.memberships.order_by("pk").values_list("player__username", flat=True))


def manage(who, of, action, **fields):
    return (as_(who) if who else Client()).post(f"/clubs/{of.pk}/manage/", {"action": action, **fields}, follow=True)


def test_founding_twice_by_one_form_makes_one_club_with_a_link():
    ann, sent = as_("Ann"), {"name": "  The Office ", "token": "1" * 32}
    pages = [ann.post("/clubs/", sent, follow=True) for _ in range(2)]
    founded = Club.objects.get()
    assert founded.name == "The Office"
    assert members(founded) == ["Ann"]
    assert f"http://testserver/clubs/join/{founded.invitation}/" in pages[1].text


@pytest.mark.parametrize(("name", "told"), [("Darn Fools", "does not allow"), ("x" * 41, "40"), (" ", "required")])
def test_a_bad_name_is_refused(name, told):
    BlockedWord.objects.create(word="darn")
    assert told in site.words(as_("Ann").post("/clubs/", {"name": name}))
    assert not Club.objects.exists()


def test_an_invitation_works_until_it_is_replaced():
    office = club("Ann")
    old = office.invitation_path
    assert "Join the club" in as_("Bob").get(old).text
    assert members(office) == ["Ann"]
    for _ in range(2):
        assert as_("Bob").post(old).url == office.get_absolute_url()
    manage("Ann", office, "invitation")
    assert as_("Cat").get(old).status_code == 404
    assert "no longer works" in site.words(as_("Cat").post(old, follow=True))
    as_("Dan").post(now_is(office).invitation_path)
    assert members(office) == ["Ann", "Bob", "Dan"]


def test_a_club_has_64_members_and_a_player_10_clubs():
    full = club(*(f"player{number}" for number in range(64)))
    for page in Client().get(full.invitation_path), as_("Ann").post(full.invitation_path, follow=True):
        assert "This club is full, with 64 members." in site.words(page)
    for _ in range(10):
        club("Ann")
    for page in (
        as_("Ann").post("/clubs/", {"name": "More"}),
        as_("Ann").post(club("Bob").invitation_path, follow=True),
    ):
        assert "You are in 10 clubs" in site.words(page)
    assert Club.objects.count() == 12


@pytest.mark.parametrize(
    ("setting", "plain", "invited"), [("open", True, True), ("invite", False, True), ("closed", False, False)]
)
def test_who_may_sign_up(settings, setting, plain, invited):
    settings.ARENA_SIGNUPS, office = setting, club("Ann")
    for name, onward, may in (
        ("Plain", "", plain),
        ("Guesser", "/clubs/join/aaaaaaaaaaaa/", plain),
        ("Invited", office.invitation_path, invited),
    ):
        page = Client().post(f"/accounts/signup/?next={onward}", ACCOUNT | {"username": name}, follow=True)
        assert Player.objects.filter(username=name).exists() == may
        assert ("A private arena" not in page.text) == may
    assert members(office) == ["Ann", "Invited"][: 1 + invited]
    assert ("Sign up and join" in Client().get(office.invitation_path).text) == invited


@pytest.mark.parametrize("part", ["", "news/", "manage/"])
def test_only_members_see_its_pages(part):
    address = club("Ann", "Bob").get_absolute_url() + part
    assert "The Office" in as_("Bob").get(address).text
    assert "The Office" not in as_("Cat").get(address, follow=True).text
    assert Client().get(address).url == f"/accounts/login/?next={address}"


@pytest.mark.parametrize("action", ["close", "invitation", "remove", "weekly_on", "hook_on"])
def test_only_the_founder_manages_it(settings, action):
    settings.ARENA_WEBHOOK_HOSTS = ["hooks.invalid"]
    office = club("Ann", "Bob", "Cat")

    def state():
        return Club.objects.values().get(), members(office), Outlet.objects.count()

    before = state()
    for who in None, "Stranger", "Bob":
        manage(who, office, action, member=player("Cat").pk, url=HOOK)
        assert state() == before
    manage("Ann", office, action, member=player("Cat").pk, url=HOOK)
    assert state() != before


def test_the_longest_standing_member_takes_over_and_the_last_closes_it():
    office = club("Ann", "Cat", "Bob")
    for _ in range(2):
        manage("Ann", office, "leave")
    assert now_is(office).founder.username == "Cat"
    erase(player("Cat"))
    assert now_is(office).founder.username == "Bob"
    operator = site.signed_in(Player.objects.create_superuser("Boss"))
    operator.post(
        "/admin/accounts/player/", {"action": "ban", "confirmed": "yes", "_selected_action": player("Bob").pk}
    )
    assert now_is(office).is_closed
    assert Client().get(office.invitation_path).status_code == 404


def test_any_member_hosts_for_it_and_only_members_enter():
    office, sent = club("Ann", "Bob"), {"name": "Our Cup", "kind": "cup", "twist": "open", "hours": 3}
    assert "Select a valid choice" in as_("Cat").post("/cups/host/", sent | {"club": office.pk}).text
    address = as_("Bob").post("/cups/host/", sent | {"club": office.pk}).url
    assert as_("Ann").post(f"{address}enter/", form(QUICK)).url == address
    assert "is for the members of a club" in as_("Cat").post(f"{address}enter/", form(QUICK)).text
    assert "The Office" not in as_("Cat").get(address).text
    assert "Our Cup opened for The Office" in site.words(as_("Ann").get("/news/"))


def test_a_removed_members_sealed_entry_goes_and_closing_calls_off_what_is_not_drawn(clock):
    office = club("Ann", "Bob", "Cat")
    soon, later = (hosting.host(player("Bob"), "league", "Ours", OPEN, hours, club=office) for hours in (1, 9))
    for contest in soon, later:
        enter(contest, Ann=QUICK, Bob=SLOW, Cat=SLOW)
    clock.play()
    manage("Ann", office, "remove", member=player("Cat").pk)
    assert soon.entries.count() == 3
    assert later.entries.count() == 2
    said = site.words(as_("Cat").get("/news/"))
    assert "The founder of The Office has removed you from it." in said
    assert f"Your entry was taken out of Ours. It is now a draft, {SLOW.name}." in said
    assert [(each.is_draft, each.build) for each in player("Cat").gladiators.all()] == [(True, SLOW)]
    assert as_("Cat").get(office.invitation_path).status_code == 404
    manage("Ann", office, "close")
    clock.play(2)
    assert now_is(soon).state == State.FINISHED
    assert now_is(later).state == State.CALLED_OFF
    assert audit() == []


def test_the_weekly_league_comes_every_168_hours_with_the_next_twist_and_counts_against_nobody(clock):
    office = club("Ann", "Bob")
    for _ in range(5):
        host(hours=100)
    for action in "weekly_on", "weekly_on", "weekly_off", "weekly_on":
        manage("Ann", office, action)
    enter(office.contests.get(), Ann=QUICK, Bob=SLOW)
    clock.wait(166)
    clock.play()
    assert office.contests.get().winner.owner.username == "Ann"
    clock.play()
    manage("Ann", office, "weekly_off")
    clock.wait(400)
    clock.tick()
    leagues = office.contests.order_by("pk")
    assert [str(each) for each in leagues] == ["Weekly League 1", "Weekly League 2"]
    assert [each.twist_key for each in leagues] == ["open", "featherweight"]
    assert {each.name for each in leagues} == {""}
    assert audit() == []


def test_its_page_has_the_members_gladiators_scores_ties_winners_and_news(clock):
    office = club("Ann", "Bob")
    for name in "Ann", "Outsider":
        place_order(site.draft(player(name), name=f"{name} Fighter"), Instruction.ENTER)
        answer_puzzle(player(name), with_an_easy_boss(), named(QUICK, "Hidden Answer"))
    duel("Ann", "Bob")
    duel("Bob", "Ann")
    duel("Ann", "Outsider")
    duel("Ann", "Bob", (SLOW, SLOW))
    enter(hosting.host(player("Bob"), "cup", "Our Cup", OPEN, 1, club=office), Ann=QUICK, Bob=SLOW)
    clock.play()
    said = site.words(having_watched("Bob").get(office.get_absolute_url()))
    for words in "Ann Fighter", "Ann ★★★ 99.0%", "1. Ann 2–1 2. Bob 1–2", "Won by Quick by Ann", "Ann won Our Cup!":
        assert words in said
    assert "Outsider" not in said
    assert "Hidden Answer" not in said


def test_a_private_arenas_guest_may_look_around_before_signing_up(settings):
    settings.ARENA_SIGNUPS, office, guest = "invite", club("Ann"), Client()
    guest.get(office.invitation_path)
    guest.get("/rules/")
    guest.post("/accounts/signup/", ACCOUNT | {"username": "Guest"})
    assert members(office) == ["Ann", "Guest"]


def test_links_to_pass_on_have_the_public_address(settings):
    settings.ARENA_URL, office = "http://gamebox:8000", club("Ann")
    assert f"http://gamebox:8000{office.invitation_path}" in as_("Ann").get(office.get_absolute_url()).text


def test_a_clubs_contest_is_managed_by_its_founder_and_by_its_host_while_a_member(clock):
    office = club("Ann", "Bob", "Cat")
    cup = hosting.host(player("Bob"), Format.CUP, "Ours", OPEN, 5, club=office)

    def managers():
        return [
            name for name in ("Ann", "Bob", "Cat") if "Cancel the contest" in as_(name).get(cup.get_absolute_url()).text
        ]

    assert managers() == ["Ann", "Bob"]
    membership.remove(player("Ann"), office, player("Bob"))
    assert managers() == ["Ann"]
    as_("Bob").post(f"{cup.get_absolute_url()}call-off/")
    cup.refresh_from_db()
    assert cup.takes_entries()
    assert "Build an entry" not in Client().get(cup.get_absolute_url()).text


def test_leaving_or_taking_an_entry_back_makes_a_draft_of_it_once(clock):
    office = club("Ann", "Bob")
    first, second = (
        enter(hosting.host(player("Ann"), "cup", "Ours", OPEN, 3, club=office), Bob=SLOW) for _ in range(2)
    )
    enter(first, Bob=QUICK)
    for _ in range(2):
        as_("Bob").post(f"{first.get_absolute_url()}take-back/")
        enter(first, Bob=QUICK)
    manage("Bob", office, "leave")
    assert [each.build for each in player("Bob").gladiators.order_by("pk")] == [QUICK, SLOW]
    assert not second.entries.exists()


def test_closing_has_a_page_of_its_own_that_asks_and_is_the_founders_alone():
    office = club("Ann", "Bob")
    address = office.get_absolute_url()
    assert 'value="close"' not in as_("Ann").get(f"{address}manage/").text
    assert "cannot be opened again" in site.words(as_("Ann").get(f"{address}close/"))
    assert as_("Bob").get(f"{address}close/").url == f"{address}manage/"
    assert not now_is(office).is_closed


@pytest.mark.parametrize("sign_ups", ["invite", "closed"])
def test_no_page_promises_a_sign_up_that_would_be_refused(clock, settings, sign_ups):
    settings.ARENA_SIGNUPS, client = sign_ups, Client()
    link = challenge("Ann").get_absolute_url()
    for address in link, f"{link}enter/", "/build/", "/puzzle/", "/accounts/login/":
        assert not re.search(r"[Ss]ign up|New here", site.words(client.get(address))), address
    assert client.post(f"{link}enter/", form(QUICK)).url.startswith("/accounts/login/")
    client.get(club("Ann").invitation_path)
    assert ("kept while you sign up" in site.words(client.get(link))) == (sign_ups == "invite")


def test_a_last_member_who_taps_leave_is_asked_about_closing_and_then_has_their_entry_back(clock):
    office = club("Ann", "Bob")
    enter(hosting.host(player("Ann"), "cup", "Ours", OPEN, 3, club=office), Ann=QUICK)
    manage("Bob", office, "leave")
    assert "leaving it means closing it" in site.words(manage("Ann", office, "leave"))
    assert not now_is(office).is_closed
    manage("Ann", office, "close")
    assert player("Ann").gladiators.get().build == QUICK


def test_closing_keeps_an_entry_that_its_owner_has_no_room_for_as_a_draft(clock, monkeypatch):
    monkeypatch.setattr("gladiators.draft_saving.MOST_DRAFTS", 0)
    office = club("Ann", "Bob")
    cup = enter(hosting.host(player("Ann"), "cup", "Ours", OPEN, 3, club=office), Bob=QUICK)
    manage("Ann", office, "close")
    assert not player("Bob").gladiators.exists()
    assert cup.entries.get().build == QUICK

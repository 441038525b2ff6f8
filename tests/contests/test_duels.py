import html
import re

import pytest
from django.test import Client

from arena_site.accounts.models import BlockedWord
from arena_site.contests.models import Award, Contest, Entry, State
from arena_site.contests.services import dueling, sealed_entries
from arena_site.contests.services.sealed_entries import Refused
from arena_site.hourly.models import Arena
from combat.models import Battle
from tests import site
from tests.contests.arenas import as_, audit, challenge, duel, form, named, now_is, player
from tests.hourly.arenas import QUICK, SLOW

pytestmark = pytest.mark.usefixtures("clock")

ACCOUNT = {"username": "Newcomer", "password1": site.PASSWORD, "password2": site.PASSWORD}


def answer(client, contest, build=SLOW):
    return client.post(f"{contest.get_absolute_url()}enter/", form(build), follow=True)


def test_an_answer_fights_the_match_at_once_and_outside_the_arena():
    fought = duel(builds=(SLOW, QUICK))
    (match,) = fought.matches()
    assert fought.state == State.FINISHED
    assert fought.winner.owner.username == "Bob"
    assert match.score == (0, 2)
    assert Battle.objects.count() == 0
    assert Award.objects.count() == 0
    assert audit() == []


def test_a_drawn_duel_has_five_games_and_no_winner():
    drawn = duel(builds=(SLOW, SLOW))
    assert drawn.winner is None
    assert len(drawn.matches()[0].games) == 5
    assert "A draw, 0–0" in site.words(Client().get(f"{drawn.get_absolute_url()}?result=1"))


def test_a_challenge_sent_twice_is_one_and_so_is_its_answer():
    ann, bob, sent = as_("Ann"), as_("Bob"), form(QUICK, motto="Bring a towel.")
    assert len({ann.post("/duels/new/open/", sent).url for _ in range(2)}) == 1
    contest = Contest.objects.duels().get()
    assert contest.taunt == "Bring a towel."
    for _ in range(2):
        assert "The duel has been fought." in site.words(answer(bob, contest))
    assert contest.stored_ties.count() == 1


def test_the_second_to_answer_a_link_is_told_and_keeps_their_build():
    contest = challenge()
    answer(as_("Bob"), contest)
    late = answer(as_("Cat"), contest, named(SLOW, "Latecomer"))
    assert site.words(late).count("This duel has already been fought.") == 1
    assert 'value="Latecomer"' in late.text
    assert "Save this build as a draft" in late.text
    assert "at once" not in late.text
    assert now_is(contest).opponent.username == "Bob"
    assert Entry.objects.count() == 2


def test_a_visitor_builds_an_answer_and_it_is_fought_once_they_have_signed_up(client):
    contest = challenge(taunt="Bring a towel.")
    assert "Ann challenges you Bring a towel." in site.words(client.get(contest.get_absolute_url()))
    sign_up = client.post(f"{contest.get_absolute_url()}enter/", form(named(SLOW, "First Try"))).url
    assert Entry.objects.count() == 1
    page = client.post(sign_up, ACCOUNT, follow=True)
    assert "First Try by Newcomer" in site.words(page)
    assert now_is(contest).state == State.FINISHED


def test_signing_in_from_the_builder_keeps_the_build_and_fights_nothing(client):
    contest = challenge()
    sign_up = client.post(f"{contest.get_absolute_url()}enter/", form(named(SLOW, "Half Done"), "signup")).url
    assert 'value="Half Done"' in client.post(sign_up, ACCOUNT, follow=True).text
    assert now_is(contest).state == State.OPEN


def test_the_result_is_hidden_until_it_is_asked_for():
    address, ann = duel().get_absolute_url(), as_("Ann")
    for path in address, "/duels/", "/":
        assert not {"wins", "Won", "Lost", "2–0"} & set(site.words(ann.get(path)).split())
    assert "You have a duel to watch." in site.words(ann.get("/"))
    assert "Ann wins 2–0" in site.words(ann.get(f"{address}?result=1"))
    assert "Ann wins 2–0" in site.words(ann.get(address))
    assert "Won" in site.words(ann.get("/duels/"))
    assert "wins" not in site.words(as_("Bob").get(address))


def test_the_odds_say_who_out_built_whom_and_the_score_counts_every_duel_of_the_two():
    duel("Ann", "Bob")
    duel("Bob", "Ann", (SLOW, QUICK))
    duel("Bob", "Ann", (SLOW, SLOW))
    duel("Ann", "Cat")
    said = site.words(Client().get(f"{duel('Bob', 'Ann').get_absolute_url()}?result=1"))
    assert "Bob out-built Ann" in said
    assert "All their duels, besides 1 draw: Bob 1–2 Ann" in said


def test_a_rematch_that_is_waiting_is_offered_in_place_of_another():
    result = f"{duel().get_absolute_url()}?result=1"
    assert f"/duels/new/open/{player('Ann').pk}/" in as_("Bob").get(result).text
    challenge("Bob", "Ann")
    assert "Answer the rematch" in as_("Ann").get(result).text
    assert "Your rematch is waiting" in as_("Bob").get(result).text
    assert "ematch" not in as_("Cat").get(result).text


def test_every_game_has_a_replay_charts_and_a_log(client):
    games = f"{duel().get_absolute_url()}ties/1/1/"
    assert "On to fight 2" in client.get(f"{games}1/").text
    assert "Ann 1–0 Bob before this fight" in site.words(client.get(f"{games}2/"))
    assert [client.get(f"{games}2/{part}").status_code for part in ("charts/", "log.txt", "log.json")] == [200] * 3
    assert client.get(f"{games}3/").status_code == 404


@pytest.mark.parametrize(
    ("who", "action", "state", "told"),
    [
        ("Ann", "call-off", State.CALLED_OFF, "It is canceled."),
        ("Ann", "take-back", State.CALLED_OFF, "Your entry is taken back, and is now a draft."),
        ("Bob", "decline", State.DECLINED, "You have declined the duel."),
        ("Bob", "call-off", State.OPEN, "Only the challenger can cancel it."),
        ("Cat", "decline", State.OPEN, "Only the player who was challenged can decline"),
        ("Cat", "take-back", State.OPEN, "You have no entry here."),
    ],
)
def test_who_may_end_a_challenge(who, action, state, told):
    contest = challenge(opponent="Bob")
    assert told in site.words(as_(who).post(f"{contest.get_absolute_url()}{action}/", follow=True))
    assert now_is(contest).state == state


def test_only_the_player_named_may_answer_and_the_challenger_only_changes_their_entry():
    contest = challenge(opponent="Bob")
    assert "This challenge is for another player." in site.words(answer(as_("Cat"), contest))
    assert "Second Thoughts is sealed." in site.words(answer(as_("Ann"), contest, named(SLOW, "Second Thoughts")))
    assert now_is(contest).state == State.OPEN
    assert contest.entries.get().name == "Second Thoughts"


def test_it_lapses_after_168_hours_by_the_clock(clock):
    contest = challenge()
    clock.wait(167.9)
    assert contest.takes_entries()
    clock.wait(0.2)
    assert "This duel has expired." in site.words(answer(as_("Bob"), contest))
    clock.tick()
    assert now_is(contest).state == State.LAPSED
    assert Entry.objects.revealed().count() == 0


def test_no_duel_is_answered_during_a_pause():
    contest = challenge()
    Arena.objects.update(paused=True)
    assert "no duel can be answered until it starts again" in site.words(answer(as_("Bob"), contest))
    assert now_is(contest).state == State.OPEN


def test_ten_challenges_may_be_open():
    first, *_ = (challenge() for _ in range(10))
    for page in as_("Ann").get("/duels/new/open/"), as_("Ann").post("/duels/new/open/", form(QUICK)):
        assert site.words(page).count("You have 10 challenges open") == 1
    sealed_entries.call_off(player("Ann"), first)
    assert challenge().takes_entries()


@pytest.mark.parametrize("of_everyone", [False, True])
def test_refusing_challenges_declines_those_waiting_until_it_is_undone(of_everyone):
    bob, waiting, other = as_("Bob"), challenge("Ann", "Bob"), challenge("Cat", "Bob")
    whom = {"challenger": "" if of_everyone else player("Ann").pk}
    for _ in range(2):
        bob.post("/duels/refuse/", whom)
    assert now_is(waiting).state == State.DECLINED
    assert now_is(other).takes_entries() == (not of_everyone)
    assert "Bob is not taking challenges." in as_("Ann").get("/duels/?against=bob&twist=open&build=").text
    with pytest.raises(Refused):
        challenge("Ann", "Bob")
    bob.post("/duels/refuse/", whom | {"undo": ""})
    assert challenge("Ann", "Bob").takes_entries()


@pytest.mark.parametrize(("name", "told"), [("Nobody", "No player has that name."), ("ann", "challenge yourself")])
def test_the_form_says_why_somebody_cannot_be_challenged(name, told):
    assert told in as_("Ann").get("/duels/", {"against": name, "twist": "open", "build": ""}).text


@pytest.mark.parametrize(("taunt", "told"), [("x" * 81, "80"), ("You darn fool", "does not allow")])
def test_a_bad_taunt_is_refused_and_kept_on_the_page(taunt, told):
    BlockedWord.objects.create(word="darn")
    page = as_("Ann").post("/duels/new/open/", form(QUICK, motto=taunt))
    assert told in page.context["sheet"].errors["motto"]
    assert taunt in page.text
    assert not Contest.objects.duels().exists()


def test_a_word_blocked_while_an_entry_was_sealed_is_taken_out_as_it_is_revealed():
    contest = challenge(build=named(QUICK, "Darn Quick"))
    BlockedWord.objects.create(word="darn")
    dueling.answer(player("Bob"), contest, SLOW)
    assert now_is(contest).winner.name == "Unnamed gladiator"
    assert audit() == []


def test_going_back_and_sending_another_challenge_leaves_the_first_as_it_was():
    ann, sent = as_("Ann"), form(QUICK, motto="A tpyo")
    address = ann.post("/duels/new/open/", sent).url
    assert ann.post("/duels/new/open/", sent).url == address
    second = ann.post("/duels/new/open/", sent | {"motto": "Again", "name": "Second"}, follow=True)
    assert "Your earlier one is still open" in second.text
    assert 'value="A tpyo"' in ann.get(f"{address}enter/").text
    ann.post(f"{address}enter/", form(named(QUICK, "Mended"), motto="No typo"))
    stored = Entry.objects.order_by("pk").values_list("name", "contest__taunt")
    assert list(stored) == [("Mended", "No typo"), ("Second", "Again")]


def test_a_rematch_sent_from_two_forms_is_one_duel():
    address = f"/duels/new/open/{player('Bob').pk}/"
    assert as_("Ann").post(address, form(QUICK)).url == as_("Ann").post(address, form(QUICK)).url


@pytest.mark.parametrize("pasted", ["@Bob.B", " @bob.b ", "`Bob.\u200bB`", "Bob.\u200bB"])
def test_a_name_pasted_from_a_chat_finds_its_player(client, pasted):
    bob = player("Bob.B")
    sent = {"against": pasted, "twist": "open", "build": ""}
    assert client.get("/duels/", sent).url == f"/duels/new/open/{bob.pk}/"
    assert bob.get_absolute_url() in client.get("/scoreboard/", {"q": pasted}).text


def test_whom_a_visitor_meant_to_challenge_outlasts_signing_in(client):
    assert '/accounts/login/?next=/duels/%3Fagainst%3DBob"' in client.get("/duels/?against=Bob").text


def test_waiting_duels_are_paged_with_those_to_answer_first():
    for number in range(11):
        duel("Ann", f"Rival{number}")
    challenge("Bob", "Ann")
    pages = [as_("Ann").get("/duels/", {"page": page}).text for page in (1, 2)]
    assert [(page.count(">Answer<"), page.count(">Watch<")) for page in pages] == [(1, 9), (0, 2)]
    assert "None yet." in pages[0]


def test_signing_in_replaces_no_sealed_entry_unasked(client):
    site.player("Ann")
    address = f"{challenge().get_absolute_url()}enter/"
    sign_up = client.get(client.post(address, form(named(SLOW, "By Mistake"))).url)
    masthead_link = html.unescape(re.search(r'href="(/accounts/login/[^"]*)"', sign_up.text)[1])
    page = client.post(masthead_link, {"login": "Ann", "password": site.PASSWORD}, follow=True)
    assert "Sealing it replaces the entry that you already have here." in site.words(page)
    assert Entry.objects.get().name == "Quick"


def test_a_named_challenge_leads_a_visitor_to_sign_in_and_not_up(client):
    assert client.post(f"{challenge(opponent='Bob').get_absolute_url()}enter/", form(SLOW)).url.startswith(
        "/accounts/login/"
    )


def test_no_count_gives_away_a_duel_that_the_reader_has_not_watched():
    first, _ = duel(), duel()
    ann = as_("Ann")
    assert "Ann 1–0 Bob" in site.words(ann.get(f"{first.get_absolute_url()}?result=1"))
    assert "W–L–D1–0–0" in site.words(ann.get("/players/Ann/"))
    assert "W–L–D0–1–0" in site.words(ann.get("/players/Bob/"))

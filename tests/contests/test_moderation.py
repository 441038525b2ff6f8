import pytest

from arena_site.accounts.models import AccountClosed, BlockedWord, Player
from arena_site.contests.models import Answer, ContestReport, SeasonLine, State
from arena_site.contests.rules.formats import Format
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.contests.services.sealed_entries import Refused
from arena_site.player_pages.account_closing import erase
from tests import site
from tests.contests.arenas import audit, challenge, duel, enter, host, now_is, player, with_an_easy_boss
from tests.hourly.arenas import QUICK, SLOW

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def operator():
    return site.signed_in(Player.objects.create_superuser("Boss"))


@pytest.mark.parametrize("how", ["banned", "deleted"])
def test_leaving_takes_back_what_is_sealed_and_leaves_the_rest_whole(clock, operator, client, how):
    finished, running = duel(taunt="So long"), host(Format.LEAGUE, Ann=QUICK, Bob=SLOW, Cat=SLOW)
    undrawn = host(hours=3, Ann=QUICK, Bob=SLOW, Cat=SLOW)
    sent, received = challenge("Ann"), challenge("Bob", "Ann")
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    clock.play()
    ann = player("Ann")
    if how == "banned":
        operator.post("/admin/accounts/player/", {"action": "ban", "confirmed": "yes", "_selected_action": ann.pk})
    else:
        erase(ann)
    assert ann.entries.sealed().count() == 0
    assert Answer.objects.count() == 0
    assert SeasonLine.objects.count() == 0
    assert now_is(sent).state == State.CALLED_OFF
    assert now_is(received).state == State.LAPSED
    with pytest.raises(AccountClosed):
        enter(undrawn, **{Player.objects.get(pk=ann.pk).username: QUICK})

    clock.play(2)
    assert now_is(running).winner.owner == ann
    assert now_is(undrawn).state == State.FINISHED
    assert undrawn.entries.count() == 2
    for contest in finished, running, undrawn, sent, received:
        said = site.words(client.get(contest.get_absolute_url(), {"result": 1}))
        assert ("Ann" in said) == (how == "banned")
        assert ("Former Player" in said) == (how == "deleted")
    assert now_is(finished).taunt == ("So long" if how == "banned" else "")
    assert audit() == []


def test_a_contests_name_obeys_blocked_words():
    BlockedWord.objects.create(word="darn")
    with pytest.raises(Refused, match="does not allow"):
        host(name="The Darn Cup")


def test_a_taunt_is_reported_and_the_operator_clears_it(operator, client):
    contest = challenge(taunt="Something rude")
    for _ in range(2):
        site.signed_in(player("Bob")).post(f"{contest.get_absolute_url()}report/", {"note": "the taunt"})
    assert ContestReport.objects.get().note == "the taunt"
    assert "Something rude" in operator.get("/admin/contests/contestreport/").text
    operator.post(f"/admin/contests/contest/{contest.pk}/change/", {"taunt": ""})
    assert "rude" not in client.get(contest.get_absolute_url()).text


def test_an_operator_renames_a_cup_an_entry_and_an_answer_and_no_result_changes(clock, operator, client):
    cup, answer = host(Ann=QUICK, Bob=SLOW), answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    clock.play(2)
    renamed = {"name": "Polite", "attack_names": "Handshake"}
    for path in f"entry/{now_is(cup).winner_id}", f"answer/{answer.pk}":
        assert operator.post(f"/admin/contests/{path}/change/", renamed).status_code == 302
    assert operator.post(f"/admin/contests/contest/{cup.pk}/change/", {"name": ""}).status_code == 200
    operator.post(f"/admin/contests/contest/{cup.pk}/change/", {"name": "Polite Cup"})
    assert "Quick" not in client.get(f"{cup.get_absolute_url()}ties/1/1/1/").text + client.get("/puzzle/1/").text
    assert now_is(cup).name == "Polite Cup"
    assert cup.winner.build.attacks[0].name == "Handshake"
    assert audit() == []


def test_a_word_blocked_during_the_day_is_taken_out_of_its_answers(clock):
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    BlockedWord.objects.create(word="quick")
    clock.next_day()
    assert Answer.objects.get().name == "Unnamed gladiator"
    assert audit() == []

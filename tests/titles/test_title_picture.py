"""The pages say what is coming, when, and why."""

import json
from datetime import datetime

import pytest

from arena_site.common import clock
from arena_site.hourly.audit import differences
from arena_site.hourly.order_services import remove_from_arena
from combat.models import Battle, Hour, Record
from combat.rules.exhibition import Exhibition
from combat.rules.odds import exact_odds
from gladiators.models import Gladiator
from tests import examples, site
from tests.hourly import arenas
from tests.site import words
from titles.championships import championships
from titles.models import Honors, Reign, Title
from titles.rules.classes import WeightClass
from titles.stored_outlooks import in_schema

pytestmark = pytest.mark.usefixtures("database")


def play_until(is_so, most=30):
    for _ in range(most):
        if found := is_so():
            return found
        site.play()
    raise AssertionError("It never came about.")


def veterans(settings, *records):
    """Each is an owner, and wins and losses in its last 50 fights. Returns them after an hour with no battle."""
    settings.ARENA_HOUSE, settings.ARENA_BATTLES_PER_HOUR = False, 0
    entered = [arenas.draft(owner, examples.build("duelist")) for owner, *_ in records]
    for gladiator in entered:
        site.enter(gladiator)
    site.play()
    for gladiator, (_, wins, form) in zip(entered, records, strict=True):
        Record.objects.filter(pk=gladiator.pk).update(wins=wins, losses=60, recent_fights=2**form - 1)
    site.play()
    return entered


def test_a_visitors_home_page_bills_the_main_event_and_it_comes_when_it_says(client, arena):
    event = play_until(
        lambda: (found := client.get("/").context["next_title_fight"]) and found.bout_kind == "title" and found
    )
    text = words(client.get("/", {"fresh": 1}))
    assert text.index("Coming up") < text.index("Class 5")
    assert f"It starts on {clock.format_utc(event.title_fight_at)}." in text
    assert f"That is on {clock.format_utc(event.title_fight_at)}." in words(
        client.get(f"/titles/{event.weight_class}/")
    )
    play_until(lambda: Hour.objects.last().starts_at == event.title_fight_at)
    fought = Battle.objects.get(hour=Hour.objects.last(), kind="title")
    assert fought.weight_class == event.weight_class


def test_a_main_event_that_a_withdrawal_upsets_is_not_billed(as_owner, arena):
    remove_from_arena(as_owner.get("/").context["next_title_fight"].seat)
    assert not as_owner.get("/").context["next_title_fight"]


def test_a_named_challenger_is_named_with_its_dispute_and_waits_for_its_hour(as_owner, arena):
    title = play_until(Title.objects.exclude(named_challenger=None).first)
    named = title.named_challenger
    dispute = Battle.objects.filter(kind="dispute", weight_class=title.pk).latest("pk")
    page = as_owner.get(f"/titles/{title.pk}/")
    assert f"{named.name}" in words(page).split("won the fight for this shot")[0][-70:]
    assert f'<a href="{dispute.get_absolute_url()}">won the fight for this shot</a>' in page.text

    told = as_owner.get(f"/api/v1/titles/{title.pk}").json()
    due = datetime.fromisoformat(told["next_bout"]["starts_at"])
    assert told["named_challenger"] == named.pk
    assert told["next_bout"]["championship_rounds"]
    assert f"its class's turn. That is on {clock.format_utc(due)}" in words(as_owner.get(named.get_absolute_url()))
    play_until(lambda: Hour.objects.last().starts_at == due)
    fought = Battle.objects.get(hour=Hour.objects.last(), kind="title")
    assert [fought.first_id, fought.second_id] == told["next_bout"]["fighters"]
    assert [fought.first_chance, fought.second_chance] == told["next_bout"]["chances"]


def test_mars_shows_form_names_the_first_seat_and_folds_the_passed_over_away(client, settings):
    best, mate, rival, faded = veterans(settings, ("ann", 60, 40), ("ann", 90, 39), ("bob", 50, 30), ("cy", 300, 24))
    page = client.get("/titles/mars/")
    picture, text = page.context["championship"], words(page)
    assert [each.gladiator for each in picture.in_line] == [best, rival]
    assert "40 wins in its last 50" in text
    assert "With no champion, Duelist by ann takes that place" in text
    assert '<details id="passed-over">' in page.text
    assert "It would have to face Duelist. It has the same owner as its opponent." in words(
        client.get(mate.get_absolute_url())
    )
    assert "gets none for now" not in words(client.get(rival.get_absolute_url()))
    assert "at least 1 more win to get in line for the Mars title" in words(client.get(faded.get_absolute_url()))


def test_a_contender_reads_why_it_gets_no_shot_at_the_champion(client, settings):
    settings.ARENA_HOUSE = False
    champion, old_foe = site.enter(arenas.draft("ann", arenas.WALL)), site.enter(arenas.draft("bob", arenas.WALL))
    site.play(10)
    Record.objects.update(wins=5)
    Honors.objects.create(gladiator=champion)
    Reign.objects.create(
        weight_class="villanova", gladiator=champion, began=0, began_in_id=1, won_in=Battle.objects.first()
    )
    site.play()
    for path in old_foe.get_absolute_url(), "/titles/villanova/":
        assert "has already fought the champion ten times." in words(client.get(path))
    assert "Everyone in line has already fought the champion ten times." in words(client.get("/titles/"))


def test_contenders_for_an_unclaimed_title_who_may_not_meet_read_what_they_wait_for(client, settings):
    one, _ = veterans(settings, ("ann", 60, 40), ("ann", 90, 39))
    assert words(client.get("/titles/mars/")).count("It waits for its title fight") == 2
    assert "waits for an opponent that it may fight" in words(client.get(one.get_absolute_url()))


def test_a_challenger_named_in_an_unfinished_hour_is_not_said_to_stand_down(client, arena):
    play_until(lambda: not Title.objects.get(pk="villanova").named_challenger_id)
    Title.objects.filter(pk="villanova").update(named_challenger=arena.gladiator)
    assert "loses its place" not in words(client.get("/titles/villanova/"))


def test_the_home_page_says_when_nobody_may_meet_anybody_and_what_to_do(as_owner, settings):
    settings.ARENA_HOUSE = False
    site.play()
    assert "Nobody can fight" not in as_owner.get("/").text
    for owner in "ann", "bob":
        site.enter(arenas.draft(owner, arenas.WALL))
    site.play(9)
    assert "Nobody can fight" not in as_owner.get("/").text
    site.play()
    assert all(
        advice in words(as_owner.get("/")) for advice in ("Nobody can fight", "Enter a new gladiator", "ARENA_HOUSE")
    )
    site.enter(arenas.draft("cy", arenas.WALL))
    site.play()
    assert "Nobody can fight" not in as_owner.get("/").text


def test_players_are_told_of_a_change_of_rules_before_it_and_for_a_week_after(as_owner, arena, settings):
    assert "version" not in words(as_owner.get("/"))
    settings.ARENA_RULES = 1
    assert "changes to version 1 of the rules" in words(as_owner.get("/scoreboard/"))
    site.play()
    assert "changes to version" not in words(as_owner.get("/"))
    assert "changed to version 1 of the rules" in words(as_owner.get("/"))
    assert "first under version 1" in words(as_owner.get(Hour.objects.last().get_absolute_url()))
    arenas.run_due_hours(Hour.objects.last().starts_at + 7 * 24 * clock.hour_length())
    assert "version" not in words(as_owner.get("/"))


def test_an_outlook_that_the_release_stored_is_shown_with_the_odds_of_the_coming_rules(as_owner, arena, settings):
    settings.ARENA_RULES = 1
    site.play()
    for title in Title.objects.all():
        Title.objects.filter(pk=title.pk).update(outlook=in_schema(title.outlook, 1))
    settings.ARENA_RULES = 2
    assert all(as_owner.get(path).status_code == 200 for path in site.public_pages(arena.gladiator))
    Gladiator.objects.update(build_data=Gladiator.fields_for(examples.build("tortoise"))["build_data"])
    (picture,) = championships([WeightClass.VILLANOVA], in_full=True)
    first, second = picture.corners
    odds = exact_odds(first.gladiator.build, second.gladiator.build, (first.luck, second.luck), bout=True)
    assert first.chance == odds.first
    assert first.gladiator in [each.gladiator for each in picture.in_line]


@pytest.mark.parametrize("version", [1, 2])
def test_the_rules_page_describes_the_version_in_force(client, settings, version):
    settings.ARENA_RULES, settings.ARENA_BATTLES_PER_HOUR = version, 1500
    page = client.get("/rules/")
    assert all(each in words(page) for each in ("Class 5: Mars", "Changed from the original", "up to 1,500 battles"))
    parts = "championship-rounds", "main-events", "form", "hunters"
    assert [f'id="{part}"' in page.text for part in parts] == [version == 2] * 4


@pytest.mark.parametrize("version", [1, 2])
def test_odds_against_a_champion_are_a_bouts_under_version_2_and_say_so(client, arena, settings, version):
    settings.ARENA_RULES, tortoise = version, examples.build("tortoise")
    champion = Reign.objects.get().gladiator
    Gladiator.objects.filter(pk=champion.pk).update(build_data=Gladiator.fields_for(tortoise)["build_data"])
    panel = client.post("/build/odds/", site.form("tortoise", rival=champion.name), headers=site.HTMX)
    expected = exact_odds(tortoise, tortoise, (0, 1), bout=version == 2)
    assert [panel.context["odds"][key][0].odds for key in ("champions", "found")] == [expected] * 2
    assert ("damage doubles each round" in words(panel)) == (version == 2)
    exhibition = client.get("/exhibitions/", {"first": champion.pk, "second": champion.pk}, follow=True)
    assert exhibition.context["replay"].transcript.bout == (version == 2)


def test_an_exhibition_can_be_fought_as_a_bout_and_back(client, owner):
    token = Exhibition((examples.build("tortoise"),) * 2, 0, bout=False).token()
    assert "Time!" in client.get(f"/exhibitions/{token}/").text
    again = client.get(f"/exhibitions/{token}/again/?bout=1")["Location"]
    bout = Exhibition.from_token(again.split("/")[2])
    assert bout.bout
    address = f"/exhibitions/{Exhibition(bout.builds, 0, bout=True).token()}/"
    text = words(client.get(address))
    for part in "This fight has championship rounds", "43%", "32", "rounds added":
        assert part in text
    assert "championship rounds" in words(client.get(f"{address}charts/"))
    for query, is_bout in ("", True), ("?bout=0", False):
        assert Exhibition.from_token(client.get(f"{address}again/{query}")["Location"].split("/")[2]).bout == is_bout
    assert client.get(f"{address}again/?bout=perhaps").status_code == 400


def test_the_kind_of_exhibition_that_was_picked_lasts_through_a_search_and_a_choice(client, arena):
    champion = Reign.objects.get().gladiator
    assert f"?bout=1&amp;first={champion.pk}" in client.get("/exhibitions/", {"q": champion.name, "bout": 1}).text
    page = client.get("/exhibitions/", {"bout": 0}).text
    assert f"?bout=0&amp;first={champion.pk}" in page
    assert 'name="bout" value="0"' in page


def test_the_api_gives_a_bouts_odds(client):
    case = examples.rows("bout_odds")[0]
    body = {side: examples.build_data(case[side]) for side in ("first", "second")}
    answers = [
        client.post("/api/v1/odds", json.dumps(body | more), "application/json")
        for more in ({"bout": True}, {}, {"bout": "yes"})
    ]
    assert answers[0].json()["first"] == pytest.approx(case["odds"]["first"], abs=1e-9)
    assert answers[1].json()["timeout"] > 0.99
    assert answers[2].status_code == 400


def test_a_hunters_page_says_whom_it_hunts(client, arena):
    site.play(7)
    text = words(client.get(Record.objects.exclude(prey=None).get().gladiator.get_absolute_url()))
    assert "Dame Fortune by Livia" in text.split("It hunts")[1][:200]


def test_a_long_card_is_shown_a_hundred_battles_at_a_time(client, settings):
    settings.ARENA_HOUSE, settings.ARENA_BATTLES_PER_HOUR = False, 103
    for number in range(110):
        site.enter(arenas.draft(f"player{number}"))
    site.play()
    first, second = client.get("/hours/1/"), client.get("/hours/1/?after=100")
    assert len(first.context["battles"]) == 100
    assert len(second.context["battles"]) == 3
    assert "?after=100#card" in first.text
    assert "?after=0#card" in second.text


def test_the_audit_notices_an_outlook_that_has_lost_keys(arena):
    assert list(differences()) == []
    title = Title.objects.get(pk="villanova")
    Title.objects.filter(pk=title.pk).update(outlook=in_schema(title.outlook, 2))
    (difference,) = differences()
    assert difference.startswith("The Villanova title: outlook is")

import re
from collections import Counter

import feedparser
import pytest
from django.db.models import Max
from django.test import Client

from arena_site.accounts.models import BlockedWord, Player
from arena_site.contests.services import dueling
from arena_site.hourly.models import Milestone
from arena_site.hourly.order_services import place_order, remove_from_arena
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.hourly.rules.orders import Instruction, Refusal
from arena_site.news.from_hours import tell_of_hours
from arena_site.news.headlines import Headline
from arena_site.news.models import Item, ToldHours, Topic
from arena_site.player_pages.account_closing import erase
from combat.models import Appearance, Battle
from tests import site
from tests.contests.arenas import as_, challenge, club, duel, enter, having_watched, host, player, today
from tests.contests.test_seasons import enter_a_ladder
from tests.hourly.arenas import QUICK, SLOW


@pytest.fixture
def champion(clock, settings):
    """Ann's gladiator, which has won a title, defended it, and earned its belt. She has not looked."""
    settings.ARENA_RULES = 1
    hers = enter_a_ladder()
    clock.next_day()
    clock.play(14)
    return hers


def badge(name="Ann"):
    found = re.search(r'"count gives-away">\s*(\d+)', as_(name).get("/rules/").text)
    return int(found[1]) if found else 0


def told(name="Ann"):
    return [Headline(item).say() for item in Item.objects.filter(player=player(name)).order_by("pk")]


def totals(appearances):
    results = Counter(appearances.values_list("result", flat=True))
    return f"Won {results['win']}, lost {results['loss']}, drew {results['draw']}."


def test_big_moments_come_first_repeats_are_folded_and_the_badge_counts_the_moments(champion):
    assert badge() == 2
    page = as_("Ann").get("/")
    lines = [(line.say(), line.item.is_big) for line in page.context["story"].headlines]
    assert lines[:2] == [
        ("Speed 10 earned the Barbarian belt for life!", True),
        ("Speed 10 won the Barbarian title!", True),
    ]
    assert "Speed 10 defended the Barbarian title 2 times." in site.words(as_("Ann").get("/news/"))
    assert totals(champion.appearances) in site.words(page)
    assert '"count gives-away"' not in page.text
    assert badge() == 0


def test_each_link_leads_to_the_gladiators_own_battle_or_to_no_battle(champion):
    items = Item.objects.exclude(gladiator=None)
    assert {MilestoneKind.HELD, MilestoneKind.MOVED_UP, MilestoneKind.TITLE_WON, Topic.SHOT_LOST} <= {
        item.topic for item in items
    }
    for item in items:
        address = Headline(item).url
        if address.startswith("/battles/"):
            assert item.gladiator.appearances.filter(battle=address.split("/")[2], battle__kind="title").exists()
        else:
            assert address in (item.gladiator.get_absolute_url(), f"/titles/{item.weight_class}/")


def test_the_story_outlasts_reloads_until_a_later_visit_has_more(clock):
    def story(path="/"):
        return [line.say() for line in as_("Ann").get(path).context["story"].headlines]

    challenge("Bob", "Ann")
    first = ["Bob challenged you to a duel. Answer it!"]
    assert story() == story("/news/") == story() == first
    clock.wait(0.2)
    challenge("Cat", "Ann")
    both = ["Cat challenged you to a duel. Answer it!", *first]
    assert story() == both
    clock.wait(5)
    assert story() == both
    challenge("Dan", "Ann")
    assert story() == story() == ["Dan challenged you to a duel. Answer it!"]
    assert re.search("Dan challenged.*You had read up to here Cat challenged", site.words(as_("Ann").get("/news/")))


def test_a_page_that_refreshes_itself_marks_nothing_read(clock):
    challenge("Bob", "Ann")
    assert "Bob challenged you" in site.words(as_("Ann").get("/?shown=0", headers=site.HTMX))
    assert badge() == 1


@pytest.mark.parametrize("unread", [24, 25, 26])
def test_the_news_pages_back_through_all_of_it_and_marks_once_where_the_unread_began(clock, unread):
    for number in range(60):
        if number == 60 - unread:
            as_("Ann").get("/")
            clock.wait(1)
        challenge(f"rival{number}", "Ann")
    ann, address, said = as_("Ann"), "/news/", ""
    while address:
        page = ann.get(address)
        said += site.words(page).partition("All of it")[2]
        address = page.context["page"].older and f"/news/?before={page.context['page'].older}"
    expected = [f"rival{number}" for number in reversed(range(60))]
    assert re.findall(r"rival\d+|up to here", said) == [*expected[:unread], "up to here", *expected[unread:]]


def test_released_read_marks_carry_over(champion):
    won = Milestone.objects.get(gladiator=champion, turn=MilestoneKind.TITLE_WON)
    read_to = Milestone.objects.filter(battle=won.battle).aggregate(last=Max("pk"))["last"]
    Player.objects.filter(username="Ann").update(seen_battle=won.battle_id, seen_milestone=read_to)
    Item.objects.all().delete()
    ToldHours.objects.all().delete()
    tell_of_hours()
    assert badge() == 1
    story = as_("Ann").get("/news/").context["story"]
    assert MilestoneKind.TITLE_WON not in [line.item.topic for line in story.headlines]
    assert story.total.words == totals(Appearance.objects.filter(gladiator=champion, battle__gt=won.battle_id))
    assert "Speed 10" in as_("Ann").get("/story/").text


@pytest.mark.usefixtures("version_2")
def test_a_coming_title_fight_is_told_with_its_hour_and_taken_down_once_fought(clock):
    enter_a_ladder()
    billed = Item.objects.filter(topic=Topic.BILLED)
    for _ in range(12):
        clock.play()
        if billed.exists():
            break
    item = billed.first()
    assert re.fullmatch(r"Speed \d+ is set to fight for the Villanova title on .*:00 UTC.", Headline(item).say())
    clock.play(5)
    fought = Battle.objects.filter(kind="title").earliest("pk")
    assert fought.hour.starts_at == item.starts_at
    assert item.gladiator in (fought.first, fought.second)
    assert not billed.filter(pk=item.pk).exists()


def test_withdrawals_and_an_entry_turned_down(clock):
    leaver, removed, rude = (site.draft(player("Ann"), name=name) for name in ("Leaver", "Removed", "Darn"))
    for each in leaver, removed, rude:
        place_order(each, Instruction.ENTER)
    BlockedWord.objects.create(word="darn")
    clock.play()
    leaver.refresh_from_db()
    removed.refresh_from_db()
    place_order(leaver, Instruction.WITHDRAW)
    remove_from_arena(removed)
    clock.play()
    clock.tick()
    assert told() == [
        f"Darn could not enter the arena. {Refusal.BLOCKED_WORD.message}",
        "Leaver withdrew from the arena.",
        "Whoever runs this arena withdrew Removed.",
    ]
    as_("Ann").post(f"/gladiators/{rude.pk}/delete/")
    assert len(told()) == 2


@pytest.mark.one_database
@pytest.mark.usefixtures("version_2")
def test_a_hunter_is_told_to_its_prey(clock, settings):
    settings.ARENA_HOUSE, settings.ARENA_BATTLES_PER_HOUR = True, 5
    place_order(site.draft(player("Ann"), name="Quarry"), Instruction.ENTER)
    clock.play(13)
    item = Item.objects.get(topic=Topic.HUNTED)
    assert (
        Headline(item).say().startswith(f"The computer built {item.hunter} to beat Quarry. Your chance against it is")
    )
    assert item.hunter.record.prey == [item.gladiator_id]
    assert not item.is_big


def test_a_rename_is_told_and_old_news_follows_it(clock):
    operator, hers = site.signed_in(Player.objects.create_superuser("Boss")), site.draft(player("Ann"))
    place_order(hers, Instruction.ENTER)
    challenge("Bob", "Ann")
    clock.play()
    for _ in range(2):
        operator.post(f"/admin/gladiators/gladiator/{hers.pk}/change/", {"name": "Polite", "attack_names": "Nod\nWink"})
    operator.post(f"/admin/accounts/player/{player('Bob').pk}/change/", {"username": "Rob"})
    operator.post(f"/admin/clubs/club/{club('Ann').pk}/change/", {"name": "Polite Club"})
    assert told() == [
        "Rob challenged you to a duel. Answer it!",
        "An admin changed the names or motto of Polite.",
        "An admin renamed your club to Polite Club.",
    ]
    assert told("Rob") == ["An admin renamed you. You now sign in as Rob."]


def test_contests_are_told_and_a_duels_result_is_not(clock):
    office = club("Ann", "Bob")
    duel("Ann", "Bob", taunt="So long")
    dueling.decline(player("Bob"), challenge("Ann", "Bob"))
    assert badge("Ann") == 1
    assert badge("Bob") == 0
    host(Ann=QUICK)
    enter(today().cup, Ann=QUICK, Bob=SLOW)
    clock.next_day()
    clock.next_day()
    having_watched("Ann")
    having_watched("Bob")
    assert told() == [
        "Bob answered your challenge. Watch the duel!",
        "Bob declined your challenge.",
        "You won One Trick Cup!",
        "Office Cup was canceled, since too few entered.",
        "November 2026 is over. See your month on one card, and share it.",
        "You won the November 2026 season!",
    ]
    assert told("Bob") == [
        "Ann challenged you to a duel. “So long” It was fought.",
        "Ann challenged you to a duel. You declined.",
        "One Trick Cup has ended. Your result: Runner-up.",
        "November 2026 is over. See your month on one card, and share it.",
    ]
    said = site.words(as_("Bob").get(f"/clubs/{office.pk}/news/"))
    for words in "Ann and Bob fought a duel.", "Ann won One Trick Cup!", "Ann won the November 2026 season!":
        assert words in said


def test_a_feed_reader_gets_the_news_until_the_address_is_replaced(clock):
    def new_address():
        return as_("Ann").post("/news/outside/", {"action": "feed_on"}, follow=True).context["feed"]

    contest, address = challenge("Bob", "Ann", taunt="<b>Tom & Jerry</b>"), new_address()
    feed = feedparser.parse(Client().get(address).content)
    (entry,) = feed.entries
    assert not feed.bozo
    assert feed.version == "atom10"
    assert entry.title == "Bob challenged you to a duel. “<b>Tom & Jerry</b>” Answer it!"
    assert "&lt;b&gt;Tom &amp; Jerry" in entry.summary
    assert entry.link == f"http://testserver{contest.get_absolute_url()}"
    assert badge() == 1
    replaced = new_address()
    assert [Client().get(each).status_code for each in (address, replaced)] == [404, 200]
    erase(player("Ann"))
    assert Client().get(replaced).status_code == 404
    assert Item.objects.exclude(player=player("Bob")).count() == 0


@pytest.mark.parametrize("path", ["/news/", "/news/outside/"])
def test_news_is_its_own_players_alone(clock, path):
    challenge("Bob", "Ann")
    as_("Ann").post("/news/outside/", {"action": "feed_on"})
    assert Client().get(path).url.startswith("/accounts/login/")
    assert not re.search("challenged you|/news/feed/", as_("Cat").get(path).text)


def test_answered_duels_are_folded_and_never_crowd_out_a_belt(champion):
    for name in "Bob", "Cy", "Di", "Ed", "Flo":
        last = duel("Ann", name)
    lines = as_("Ann").get("/").context["story"].headlines
    assert [line.item.topic for line in lines[:3]] == [MilestoneKind.BELT, MilestoneKind.TITLE_WON, Topic.DUEL_FOUGHT]
    assert lines[2].say() == "5 of your challenges were answered. Watch the duels!"
    assert lines[2].url == "/duels/"
    assert lines[2].item.contest == last


@pytest.mark.parametrize(
    "end",
    [
        lambda clock: (clock.wait(169), clock.tick()),
        lambda _: dueling.refuse_challenges(player("Bob"), None),
        lambda _: erase(player("Ann")),
    ],
    ids=["lapsed", "refused", "erased"],
)
def test_a_challenge_that_cannot_be_answered_is_no_longer_big(clock, end):
    clock.tick()
    challenge("Ann", "Bob")
    assert badge("Bob") == 1
    end(clock)
    assert badge("Bob") == 0


def test_a_home_page_left_open_keeps_its_story(champion, clock):
    as_("Ann").get("/")
    clock.play(2)
    story = as_("Ann").get("/?shown=1").context["story"]
    assert story.headlines[0].item.topic == MilestoneKind.BELT
    assert story.total.words == totals(champion.appearances)


def test_an_offered_title_shot_is_one_line_that_says_when_and_leads_to_the_choice(eve):
    for _ in range(2):
        eve.close_again()
    headline = Headline(Item.objects.get(topic=Topic.OFFERED))
    assert "on fight night, 31 Jan 2026, 19:00 UTC." in headline.say()
    assert headline.url == f"{eve['Bea'].get_absolute_url()}#shot"

"""The kept arenas' formats are the same in any reader's language, and their news has lost nothing in being reworded."""

import json

import pytest

from tests.languages.made_up import LANGUAGE, OPENING
from tests.release import kept

OLD_SENTENCE = "As things stand, Old Man Calamity is on the bill for the Villanova title on 3 Dec 2026."

CHOOSING_THE_LANGUAGE = f"from arena_site.accounts.models import Player; Player.objects.update(language={LANGUAGE!r})"
SHOWING_EVERY_ITEM = """
from arena_site.news.models import Item
from arena_site.news.inbox import timeline
headlines = [timeline([item])[0] for item in Item.objects.to_tell()]
print(sum(bool(each.say() and each.url) for each in headlines))
"""


@pytest.mark.parametrize(
    ("new", "is_accepted"),
    [
        ("Old Man Calamity fights for the Villanova title on 3 Dec 2026.", True),
        ("Old Man fights for the Villanova title on 3 Dec 2026.", False),
        ("Old Man Calamity fights for the Bronson title on 3 Dec 2026.", False),
        ("Old Man Calamity fights for the Villanova title on 4 Dec 2026.", False),
        ("Villanova fights for the Old Man Calamity title on 3 Dec 2026.", False),
    ],
)
def test_a_sentence_may_change_but_not_its_names_or_numbers(new, is_accepted):
    assert kept.keeps_its_names(OLD_SENTENCE, new) == is_accepted


@pytest.mark.services
@pytest.mark.parametrize("stack", ["embedded"])
@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_a_reader_of_another_language_gets_the_same_formats(released_arena, version, made_up_locale):
    said = kept.said(version)
    expected = said["answers"]
    released_arena.environment["ARENA_LANGUAGE"] = "fr"
    released_arena.output("migrate")
    assert released_arena.query("SELECT DISTINCT language FROM accounts_player WHERE NOT has_left") == [("en",)]
    assert released_arena.query("SELECT 1 FROM clubs_club WHERE language <> 'en'") == []
    released_arena.python(CHOOSING_THE_LANGUAGE)
    answers = kept.observe(released_arena, said["keys"] | {"language": LANGUAGE, "locale_folder": str(made_up_locale)})
    assert answers["language of pages"] == LANGUAGE
    if version != "v1":
        expected["feed"] = said["feeds"]["embedded"]
        for old, new in zip(expected["feed"], answers["feed"], strict=True):
            assert OPENING in new["title"]
            new["title"] = old["title"]
    if version == "v2":  # That release gave away a webhook's password.
        for outlet in expected["/accounts/data.json"]["news_outlets"]:
            outlet["url"] = outlet["url"].partition("/api/")[0]
    assert OPENING not in json.dumps(answers, ensure_ascii=False)
    assert kept.changed_answers(expected, answers) == []


@pytest.mark.services
@pytest.mark.parametrize("version", ["v2", "v3"])
def test_every_item_of_news_is_kept_and_can_be_shown(released_arena):
    arena = released_arena
    items = "SELECT id, topic, fold, player_id, club_id FROM news_item ORDER BY id"
    before = arena.query(items)
    arena.output("migrate")
    assert arena.query(items) == before
    assert int(arena.python(SHOWING_EVERY_ITEM)) == len(before)


@pytest.mark.services
@pytest.mark.parametrize("version", ["v2", "v3"])
def test_every_match_that_is_still_to_watch_is_dated(released_arena):
    released_arena.output("migrate")
    dates = released_arena.query("SELECT last_fought_at FROM contests_entry WHERE watched_round < last_round")
    assert dates
    assert (None,) not in dates

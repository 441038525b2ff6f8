"""The migration from an item's `detail` to its `params` loses nothing. `tests/release` runs it on whole arenas."""

import pytest

from arena_site.news.inbox import timeline
from arena_site.news.models import Topic
from arena_site.news.publish import fold_of
from tests.news.released_items import WHEN, every_item

pytestmark = pytest.mark.usefixtures("clock")

WORDS = {
    ("billed", WHEN): "on 30 Nov 2026, 19:00 UTC.",
    ("moved_up", "7 3"): "It won 7 and lost 3 in Villanova.",
    ("hunted", "0.250000"): "is 25%",
    ("placed", "3"): "Semi-finalist",
    ("season", "202611"): "November 2026",
    ("laurel", "first-win"): "First Blood",
    ("renamed", "club"): "renamed your club",
    ("lapsed", "link"): "Your open challenge",
    ("called_off", "few"): "too few entered",
    ("hosted", "level"): "no outright winner",
    ("took_over", "hook"): "Its webhook went with them.",
    ("hook_off", "club"): "The webhook of The Office",
}


def test_each_detail_keeps_its_meaning():
    items = every_item()
    for (topic, detail), words in WORDS.items():
        assert words in timeline([items[topic, detail, False]])[0].say()


def test_every_topic_and_every_detail_has_a_sentence_of_its_own_and_a_link():
    headlines = [timeline([item])[0] for item in every_item().values() if item.player]
    assert len({each.say() for each in headlines}) == len(headlines)
    assert all(each.url.startswith("/") for each in headlines)


@pytest.mark.parametrize(("topic", "detail"), [(Topic.FIGHT_SOON, WHEN), (Topic.CARD_READY, "1")])
def test_a_reminder_keeps_its_fold_so_that_it_is_not_sent_again(topic, detail):
    item = every_item()[topic, detail, False]
    ids = f"{item.contest_id} {item.actor_id} {item.about_club_id}"
    assert fold_of(item) == f"{topic} {item.gladiator_id} bronson {ids} {detail}"

"""Lessons as a visitor and a player meet them."""

import json
import re
from dataclasses import replace

import pytest

from arena_site.lessons.models import Solution
from arena_site.lessons.rules import course
from arena_site.player_pages.account_closing import erase
from tests import site
from tests.contests.arenas import as_, form, player

pytestmark = pytest.mark.usefixtures("database")

LESSONS = list(course.lessons().values())
EEL, _, MOTH, *_ = LESSONS


def solve(client, lesson, build=None):
    return client.post(f"/learn/{lesson.slug}/", form(build or lesson.model), follow=True)


def with_accuracy(accuracy):
    return replace(MOTH.model, attacks=(replace(MOTH.model.attacks[0], accuracy=accuracy),))


def test_a_visitor_can_play_them_all_and_has_every_star_and_laurel_on_signing_up(client):
    for lesson in LESSONS:
        assert lesson.problem in site.words(client.get(f"/learn/{lesson.slug}/"))
        assert lesson.idea in site.words(solve(client, lesson))
    assert "72 of 72 stars" in client.get("/learn/").text
    client.post("/accounts/signup/", {"username": "Ann", "password1": site.PASSWORD, "password2": site.PASSWORD})
    assert "72 of 72 stars" in as_("Ann").get("/learn/").text
    data = json.loads(as_("Ann").get("/accounts/data.json").text)
    assert [each["build"] for each in data["lessons"]] == [lesson.model.to_data() for lesson in LESSONS]
    assert {each["key"] for each in data["laurels"]} == {"master-1", "master-2", "master-3", "master-4", "every-star"}
    erase(ann := player("Ann"))
    assert ann.solutions.count() == 0
    assert ann.laurels.count() == 0


def test_a_star_plays_the_fight_and_offers_the_next_lesson_and_the_builder(client):
    page = solve(client, EEL)
    assert "The boss: Model Answer vs Slippery Sal" in site.words(page)
    assert f'href="/learn/{LESSONS[1].slug}/">Next lesson' in page.text
    to_the_builder = re.search(r'href="([^"]*)">Open in the builder', page.text)[1]
    assert client.get(to_the_builder).context["sheet"].review.build == EEL.model
    assert client.get(f"/learn/{EEL.slug}/").context["sheet"].review.build == EEL.model


def test_the_idea_and_the_fight_wait_for_a_star_and_only_the_best_is_kept():
    ann = as_("Ann")
    assert "the first star is at 31.7%" in site.words(page := solve(ann, MOTH, MOTH.opening))
    assert MOTH.idea not in site.words(page)
    assert Solution.objects.count() == 0
    assert ann.get(f"/learn/{MOTH.slug}/fights/1/").url == f"/learn/{MOTH.slug}/"
    solve(ann, MOTH, with_accuracy(8))
    solve(ann, MOTH)
    assert "your best is 99.0%" in site.words(solve(ann, MOTH, with_accuracy(8)))
    assert Solution.objects.get().build == MOTH.model


def test_signing_in_keeps_the_better_of_each(client):
    ann = site.player("Ann")
    solve(site.signed_in(ann), MOTH)
    solve(client, MOTH, with_accuracy(8))
    solve(client, EEL)
    client.post("/accounts/login/", {"login": "Ann", "password": site.PASSWORD})
    assert dict(ann.solutions.values_list("lesson", "score")) == {EEL.slug: 990, MOTH.slug: 990}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"a0-accuracy": "4"}, "keeps Accuracy at 5"),
        ({"a0-type": "psi"}, "allows no attack of this kind: Psi"),
        ({"health": "9"}, "90"),
    ],
)
def test_what_is_locked_is_left_out_and_cannot_be_changed(client, change, words):
    page = client.get(f"/learn/{EEL.slug}/").text
    assert re.findall(r'class="level" id="([a-z0-9-]+)" >', page) == []
    assert words in site.words(client.post(f"/learn/{EEL.slug}/", form(EEL.model, **change)))
    assert "0 of 72" in client.get("/learn/").text


def test_a_closed_chapter_says_what_opens_it_and_keeps_what_was_typed(client):
    closed = LESSONS[6]
    assert "Surviving opens with 9 stars in Striking" in client.get(f"/learn/{closed.slug}/", follow=True).text
    refused = solve(client, closed)
    assert refused.context["sheet"].review.build == closed.model
    assert "sign in" in refused.text
    assert client.get("/learn/no-such-lesson/").status_code == 404


def test_home_offers_the_first_to_a_newcomer_and_the_next_when_nothing_else_waits(client, owner):
    own = site.signed_in(owner)
    for each in client, own:
        assert f'href="/learn/{EEL.slug}/"' in each.get("/").text
    site.enter(site.draft(owner))
    site.play()
    solve(own, EEL)
    assert f"Lesson 2: {LESSONS[1].title} Learn" in site.words(own.get("/"))

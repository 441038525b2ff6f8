"""The builder, lessons, replays and posters in the made-up language, and the formats that stay in English."""

import json

import pytest
from django.utils import translation

from arena_site.accounts.models import BlockedWord
from arena_site.lessons.rules import course
from arena_site.link_previews import views as previews
from combat.models import Battle
from combat.rules.beats import beats_of
from combat.rules.commentary import Commentator
from combat.rules.engine import fight
from combat.rules.exhibition import Exhibition
from combat.rules.scouting import LossAnalysis
from gladiators.rules.build import TRAITS
from gladiators.rules.build_file import read_build
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import TWISTS
from gladiators.rules.validation import review
from tests import examples, site
from tests.contests.arenas import challenge, form, host
from tests.gladiators import test_build_file, test_pastes
from tests.gladiators.test_twists import EDGES
from tests.languages.made_up import CLOSING, HEADERS, LANGUAGE, OPENING, translated
from tests.languages.unmarked import Page, unmarked_in_page, unmarked_in_text

pytestmark = pytest.mark.usefixtures("database", "made_up_language")

HTMX = HEADERS | site.HTMX
DUELIST = examples.build("duelist")
LESSONS = list(course.lessons().values())


def names_in(*builds):
    return [name for build in builds for name in (build.name, *(attack.name for attack in build.attacks))]


def assert_all_marked(response, names=()):
    assert OPENING in response.text
    assert unmarked_in_page(response.text, [*names, *names_in(DUELIST)]) == []


def assert_starts_and_ends_marked(message):
    """For a message that quotes what was typed, which would pass for English."""
    assert message.startswith(OPENING), message
    assert message.endswith(CLOSING), message


def exhibition_of(first, second, *, bout):
    builds = examples.build(first), examples.build(second)
    return f"/exhibitions/{Exhibition(builds, 0, (3, 1), bout=bout).token()}/"


@pytest.mark.parametrize(
    "typed",
    [
        {"defense": "-1", "a0-speed": "2.5", "a1-power": "", "toughness": "9999", "willpower": "1,5"},
        {"health": "127"},
        {"name": "", "motto": "x" * 81, "a0-name": "12", "a1-name": "x" * 41},
        {"a0-name": "Withering Aside", "a0-class": "", "a1-type": "7"},
        {"attack": []},
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("path", ["/build/", "/build/total/"])
def test_the_builders_errors(as_owner, path, typed):
    response = as_owner.post(path, site.form(action="save", **typed), headers=HEADERS)
    assert response.context["sheet"].errors
    assert_all_marked(response)


@pytest.mark.parametrize("action", ["start:blur", "remove:0", "add", "raise:power", "raise:health", "shuffle", "fit"])
@pytest.mark.parametrize("headers", [HEADERS, HTMX], ids=["whole page", "htmx"])
def test_the_builders_buttons(client, action, headers):
    response = client.post("/build/", site.form(action=action), headers=headers)
    assert unmarked_in_page(response.text, names_in(DUELIST)) == []


@pytest.mark.parametrize(
    ("example", "changes"),
    [
        ("duelist", {"health": 60, "rival": "dame"}),
        ("duelist", {"health": 200, "rival": "nobody by this name"}),
        ("duelist", {"health": ""}),
        ("duelist", {"health": 720, "defense": 200}),
        ("juggler", {}),
        ("fountain", {"regeneration": 150, "toughness": 50, "resistance": 50, "willpower": 50}),
    ],
)
def test_the_odds_and_their_advice(client, arena, example, changes):
    client.cookies["pins"] = str(arena.gladiator.pk)
    sent = site.form(example, copied_from=arena.gladiator.pk, with_total="1", **changes)
    assert_all_marked(client.post("/build/odds/", sent, headers=HTMX))


def test_the_other_panels(client, as_owner, arena):
    assert_all_marked(client.post("/build/steps/", site.form(), headers=HTMX))
    assert_all_marked(as_owner.post("/build/steps/", site.form(), headers=HTMX))
    assert_all_marked(client.get("/build/favored/", headers=HTMX))


@pytest.mark.parametrize(
    "text",
    [case[0] for case in (*test_build_file.REFUSED.values(), *test_pastes.REFUSED.values())],
    ids=[*test_build_file.REFUSED, *test_pastes.REFUSED],
)
def test_every_refusal_of_an_import(text):
    with translation.override(LANGUAGE), pytest.raises(InvalidBuild) as refusal:
        read_build(text)
    assert_starts_and_ends_marked(str(refusal.value))


@pytest.mark.parametrize("twist", TWISTS.values(), ids=TWISTS)
def test_a_twists_name_rule_and_styles(twist):
    with translation.override(LANGUAGE):
        texts = [twist.name, twist.rule, *(f"{each.label} {each.summary}" for each in starters_for(twist))]
    assert unmarked_in_text(" ".join(texts)) == []
    assert twist.rule.endswith(".")


@pytest.mark.parametrize("key", EDGES)
def test_a_twists_refusal(key):
    _allowed, refused, _english = EDGES[key]
    with translation.override(LANGUAGE):
        (problem,) = review(refused.to_data(), twist=TWISTS[key]).problems
        assert unmarked_in_text(str(problem)) == []


def test_the_traits():
    with translation.override(LANGUAGE):
        assert unmarked_in_text(" ".join(f"{each.label} {each.effect}" for each in TRAITS.values())) == []


@pytest.mark.parametrize("lesson", LESSONS, ids=course.lessons())
def test_a_lessons_words_and_odds(client, lesson, monkeypatch):
    monkeypatch.setattr(course.Chapter, "is_open", lambda chapter, stars: True)
    path, bosses = f"/learn/{lesson.slug}/", [boss.build for boss in lesson.bosses]
    page = client.get(path, headers=HEADERS).text
    for english in lesson.english_title, lesson.english_problem, lesson.english_hint, lesson.bosses[0].motto:
        assert translated(english) in Page(page).text
    assert_all_marked(client.post(f"{path}odds/", form(lesson.opening), headers=HTMX), names_in(*bosses))
    solved = client.post(path, form(lesson.model), headers=HEADERS, follow=True)
    assert translated(lesson.english_idea) in Page(solved.text).text


@pytest.mark.parametrize("change", [{"a0-accuracy": "4"}, {"a0-type": "psi"}, {"attack": ["0", "0", "1"]}], ids=str)
def test_a_lessons_locks(client, change):
    sheet = client.post("/learn/the-eel/total/", form(LESSONS[0].model, **change), headers=HEADERS).context["sheet"]
    assert sheet.against_the_twist
    assert unmarked_in_text(" ".join(each.message for each in sheet.against_the_twist)) == []


def test_a_whole_lesson_with_its_refusals_and_its_fight(client):
    moth = LESSONS[2]
    names = names_in(moth.opening, moth.model, moth.bosses[0].build)
    assert_all_marked(client.get(f"/learn/{LESSONS[-1].slug}/", headers=HEADERS, follow=True), names)
    for build in moth.opening, moth.model:
        assert_all_marked(client.post(f"/learn/{moth.slug}/", form(build), headers=HEADERS, follow=True), names)


PAIRINGS = [
    ("duelist", "cannon", False),
    ("glass3", "glass3", False),
    ("tortoise", "tortoise", False),
    ("tortoise", "tortoise", True),
]


@pytest.mark.parametrize(("first", "second", "bout"), PAIRINGS)
def test_a_replays_log_captions_and_charts(client, first, second, bout):
    path = exhibition_of(first, second, bout=bout)
    page = client.get(path, headers=HEADERS)
    names = names_in(*page.context["replay"].transcript.builds)
    assert_all_marked(page, names)
    assert_all_marked(client.get(f"{path}charts/", headers=HTMX), names)
    script = json.loads(
        page.text.partition('<script id="script" type="application/json">')[2].partition("</script>")[0]
    )
    assert unmarked_in_text(" ".join([script["ending"], *(beat["caption"] for beat in script["beats"])]), names) == []


def test_a_commentator_does_not_keep_one_readers_language_for_the_next():
    builds = DUELIST, examples.build("cannon")
    beat = beats_of(builds, (0, 0), fight(*builds, 0, bout=False))[0]
    with translation.override(LANGUAGE):
        assert OPENING in Commentator(builds).captions([beat])[0]
    assert OPENING not in Commentator(builds).captions([beat])[0]


@pytest.mark.parametrize(("loser", "winner"), [("boulder", "duelist"), ("boulder", "fountain"), ("glass3", "hammer")])
def test_a_scouting_reports_reasons(loser, winner):
    losses, opponent = LossAnalysis(), examples.build(winner)
    losses.add(fight(examples.build(loser), opponent, 3, bout=False), 0, opponent)
    with translation.override(LANGUAGE):
        assert unmarked_in_text(" ".join(losses.reasons())) == []


@pytest.fixture
def posters(monkeypatch):
    """Collects the posters that would be drawn."""
    collected = []
    monkeypatch.setattr(previews, "draw_poster", lambda poster: collected.append(poster) or b"")
    return collected


def test_posters_are_in_the_readers_language(client, arena, posters):
    profile = arena.gladiator.get_absolute_url()
    paths = [
        "/",
        "/learn/the-eel/",
        "/titles/mars/",
        "/titles/villanova/",
        profile,
        f"{profile}career/",
    ]
    paths += [Battle.objects.first().get_absolute_url(), exhibition_of("duelist", "cannon", bout=False)]
    cup = host()
    paths += [challenge().get_absolute_url(), cup.get_absolute_url()]
    for path in paths:
        assert client.get(f"{path}card.png", headers=HEADERS).status_code == 200, path
    # A contest's name reaches a poster without the signs that the typefaces lack, which may be the wrapping.
    text = " ".join(f"{OPENING}{each}{CLOSING}" for poster in posters for each in poster.texts)
    assert unmarked_in_text(text, ["Duelist", "Cannon", "Slippery Sal", cup.name]) == []


def test_fight_nights_poster_is_in_the_readers_language(client, posters, settings):
    settings.ARENA_RULES = 3
    client.get("/fight-night/card.png", headers=HEADERS)
    assert unmarked_in_text(" ".join(posters[0].texts)) == []


def test_a_poster_is_in_english_if_its_typefaces_lack_the_readers_letters(client, posters, monkeypatch):
    monkeypatch.setattr(previews, "_", lambda text: "Воин" if translation.get_language() == LANGUAGE else text)
    client.get("/card.png", headers=HEADERS)
    assert posters[0].heading == "Build a gladiator. It fights by itself."
    assert posters[0].versus == "vs"


def test_a_poster_is_drawn_afresh_for_another_language(client):
    assert client.get("/card.png", headers=HEADERS).content != client.get("/card.png").content


@pytest.mark.parametrize("file", ["log.txt", "log.json"])
def test_logs_are_the_same_in_every_language(as_stranger, arena, file):
    BlockedWord.objects.create(word="cannon")
    paths = [exhibition_of(first, second, bout=bout) for first, second, bout in PAIRINGS]
    for path in Battle.objects.first().get_absolute_url(), *paths:
        english, made_up = as_stranger.get(path + file), as_stranger.get(path + file, headers=HEADERS)
        assert english.status_code == 200
        assert made_up.content == english.content
        assert made_up["Content-Disposition"] == english["Content-Disposition"]


def test_build_files_are_the_same_in_every_language(as_owner, arena):
    path = f"{arena.gladiator.get_absolute_url()}build.json"
    assert as_owner.get(path, headers=HEADERS).content == as_owner.get(path).content
    sent = site.form(action="download")
    assert as_owner.post("/build/", sent, headers=HEADERS).content == as_owner.post("/build/", sent).content

import html
import json
import re

import pytest

from combat.models import Battle, Record
from combat.rules import analysis
from combat.rules.engine import fight
from combat.rules.exhibition import Exhibition
from combat.rules.odds import exact_odds
from combat.rules.scouting import LossAnalysis, judge_the_dice
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")


def test_a_battle_page_tells_every_stored_event_and_downloads_agree(client, arena):
    site.play(5)
    battle = Battle.objects.exclude(second_luck=0).first()
    report = fight(
        battle.first.build, battle.second.build, battle.seed, battle.luck, bout=battle.has_championship_rounds
    )
    page = client.get(battle.get_absolute_url())
    assert len(re.findall(r'<p id="e\d+"', page.text)) == len(report.events)
    assert f'data-outcome="{battle.outcome}"' in page.text
    assert "wins" not in page.context["title"] + page.context["description"]
    assert (
        json.loads(client.get(f"{battle.get_absolute_url()}log.json").content)["events"] == report.to_data()["events"]
    )
    assert client.get(f"{battle.get_absolute_url()}log.txt").text.count("\n[") == len(report.events)
    assert "Chance of winning" in client.get(f"{battle.get_absolute_url()}charts/").text


def test_later_events_do_not_change_an_old_battles_page(as_stranger, as_owner, arena):
    def replay():
        page = as_stranger.get(arena.gladiator.appearances.first().battle.get_absolute_url()).text
        return page[page.index('<div id="replay"') :]

    before = replay()
    site.play(6)
    as_owner.post(f"/gladiators/{arena.gladiator.pk}/orders/", {"instruction": "withdraw"})
    site.play()
    assert replay() == before


def test_paging_back_meets_every_battle_once(client, arena):
    seen, address = [], "/battles/"
    while address:
        response = client.get(address)
        seen += [battle.pk for battle in response.context["page"].rows]
        older = re.search(r'rel="next" href="(.*?)"', response.text)
        address = older and "/battles/" + html.unescape(older.group(1))
    assert seen == list(Battle.objects.order_by("-pk").values_list("pk", flat=True))
    assert [each.pk for each in client.get(f"/battles/?after={seen[25]}").context["page"].rows] == seen[:25]


def test_an_exhibition_is_labelled_repeatable_and_stored_nowhere(as_owner, client, arena):
    before = list(Record.objects.values()), Battle.objects.count()
    link = as_owner.get(f"/exhibitions/?first={arena.draft.pk}&second={arena.gladiator.pk}").url
    assert as_owner.get(link).context["report"] == client.get(link).context["report"]
    assert "counts toward no record" in client.get(link).text
    assert client.get(f"{link}again/").url != link
    assert (list(Record.objects.values()), Battle.objects.count()) == before


def test_two_drafts_can_meet_and_a_link_cannot_pose_as_a_gladiator(as_owner, arena):
    other = site.draft(arena.owner, "hammer")
    page = as_owner.get(f"/exhibitions/?first={arena.draft.pk}&second={other.pk}", follow=True)
    assert page.context["corners"][0]["chance"] == exact_odds(arena.draft.build, other.build, bout=False).first
    posing = Exhibition(
        (other.build, arena.draft.build), 1, gladiators=(arena.gladiator.pk, arena.draft.pk), bout=False
    )
    assert as_owner.get(f"/exhibitions/{posing.token()}/").context["replay"].gladiators == (None, None)


def test_a_huge_battle_is_folded(client):
    long = Exhibition((examples.build("tortoise"), examples.build("duelist")), 0, bout=False)
    assert client.get(f"/exhibitions/{long.token()}/").text.count("<details><summary>Round") == 20


@pytest.mark.parametrize(("first", "second"), [("duelist", "cannon"), ("tortoise", "duelist"), ("glass3", "glass3")])
def test_the_chance_curve_runs_from_the_odds_to_the_result(first, second):
    builds, luck = (examples.build(first), examples.build(second)), (2, 1)
    report = fight(*builds, 1, luck, bout=False)
    curve = sorted(
        analysis.chances(builds, analysis.moments(builds, luck, report), report.outcome, bout=False),
        key=lambda c: c.events,
    )
    assert len({point.events for point in curve}) == len(curve) <= 60
    assert curve[0].first == exact_odds(*builds, luck, bout=False).first
    assert curve[-1].first == (report.outcome == "first")
    assert curve[-1].second == (report.outcome == "second")


def test_the_turning_point_is_the_biggest_step_toward_the_result():
    curve = [analysis.Chance(n, n, first, 1 - first) for n, first in enumerate([0.6, 0.1, 0.45, 0.55, 1])]
    report = fight(examples.build("duelist"), examples.build("cannon"), 0, bout=False)
    assert analysis.turning_point(curve, report.outcome) == (curve[1], curve[2])
    assert analysis.turning_point([*curve[:2], curve[4]], report.outcome) == (curve[1], curve[4])


@pytest.mark.parametrize(
    ("loser", "winner", "reason"),
    [("boulder", "duelist", "too slow"), ("boulder", "fountain", "Regeneration"), ("glass3", "hammer", "did 100%")],
)
def test_scouting_names_the_cause(loser, winner, reason):
    losses, opponent = LossAnalysis(), examples.build(winner)
    losses.add(fight(examples.build(loser), opponent, 3, bout=False), 0, opponent)
    assert any(reason in line for line in losses.reasons())


def test_luck_is_judged_against_the_odds():
    verdicts = [judge_the_dice([(0.5, n < wins) for n in range(20)]).verdict for wins in (4, 11, 16)]
    assert verdicts == ["unlucky", "neither", "lucky"]

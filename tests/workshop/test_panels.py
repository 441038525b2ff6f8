from dataclasses import replace
from statistics import fmean

import pytest

from arena_site.common import throttle
from arena_site.workshop import odds_panels, opponent_queries
from combat.rules import advice
from combat.rules.odds import exact_odds
from gladiators.rules.build import TRAITS
from gladiators.rules.costs import BUDGET
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")


def panel(client, name="odds", example="duelist", **changes):
    return client.post(f"/build/{name}/", site.form(example, **changes), headers=site.HTMX)


def win_chance(build, opponents):
    return fmean(exact_odds(build, each.build, (0, each.luck), bout=each.standing.champion).first for each in opponents)


def test_the_panel_gives_exact_odds_against_the_field(client, arena):
    response = panel(client, rival="dame FORT", copied_from=arena.gladiator.pk, health=60)
    odds, opponents = response.context["odds"], opponent_queries.the_field()
    assert odds["win"] == pytest.approx(win_chance(replace(examples.build("duelist"), health=60), opponents))
    assert odds["original_win"] == pytest.approx(win_chance(arena.gladiator.build, opponents))
    assert f"against {len(opponents)} gladiators from all ranks" in response.text
    assert odds["best"][0].odds.first > odds["win"] > odds["worst"][0].odds.first
    assert [each.opponent.luck for each in odds["champions"]] == [1]
    assert [each.opponent.gladiator for each in odds["found"]] == [arena.gladiator]
    assert "66 points are unspent" in response.text


def test_a_visitors_keystroke_asks_only_for_the_edition(client, arena, django_assert_num_queries):
    panel(client)
    with django_assert_num_queries(1):
        panel(client, health=60)


def test_the_panel_follows_the_field_from_hour_to_hour(client, arena):
    before = panel(client, copied_from=arena.gladiator.pk).context["odds"]
    site.play(3)
    after, opponents = panel(client, copied_from=arena.gladiator.pk).context["odds"], opponent_queries.the_field()
    assert after["original_win"] != before["original_win"]
    assert after["original_win"] == pytest.approx(win_chance(arena.gladiator.build, opponents))
    assert after["win"] == pytest.approx(win_chance(examples.build("duelist"), opponents))


def test_the_field_is_a_spread_of_distinct_ranks(arena):
    places = [each.standing.place for each in opponent_queries.the_field(8)]
    assert len(set(places)) == 8
    assert places[0] <= 3 < 24 <= places[-1]


def test_drafts_are_never_found_or_compared_by_strangers(as_stranger, arena):
    odds = panel(as_stranger, rival="Secret Plan", copied_from=arena.draft.pk).context["odds"]
    assert odds["found"] == []
    assert odds["original"] is None


def test_an_empty_arena_uses_the_starting_builds_and_illegal_levels_get_no_odds(client):
    assert "ready-made builds" in panel(client, name="odds").text
    assert "win-chance" not in panel(client, health=700).text


def test_warnings(client):
    assert "Attack 3 could be 40 points bigger for free" in panel(client, example="juggler").text
    assert (
        "would time out"
        in panel(client, example="fountain", regeneration=150, toughness=50, resistance=50, willpower=50).text
    )
    assert advice.warnings(examples.build("duelist"), [0.1], budget=BUDGET) == []


def test_what_attacks_do_and_defenses_stop():
    duelist, glass = examples.build("duelist"), examples.build("glass3")
    assert advice.firepower(duelist.attacks[0], glass).damage_a_round == 5 * 49.5
    stopped = {shield.trait.key: shield.share for shield in advice.shields(duelist, [duelist])}
    assert stopped["defense"] == pytest.approx(14 / 27)
    assert stopped["willpower"] == pytest.approx(0.5, abs=0.01)
    assert "resistance" not in stopped


def test_twenty_four_points_either_way_is_for_players(client, as_owner, arena):
    assert panel(client, "steps").context["steps"]["signed_out"]
    steps, duelist, opponents = (
        panel(as_owner, "steps").context["steps"],
        examples.build("duelist"),
        opponent_queries.the_field(),
    )
    rows = dict(steps["rows"])
    gain = win_chance(replace(duelist, health=150), opponents) - win_chance(duelist, opponents)
    assert rows[TRAITS["health"]][0] == {"change": pytest.approx(100 * gain), "points": 24}
    assert rows[TRAITS["speed"]][1]["change"] < 0
    assert rows[TRAITS["regeneration"]][1] is None


def test_a_slow_build_gets_a_shorter_sample_and_is_told(client, arena, monkeypatch):
    monkeypatch.setattr(odds_panels, "_FIELD_SECONDS", 0)
    assert "so it met 1 of the usual" in panel(client).text


def test_odds_are_rationed_but_the_running_total_is_not(client, as_owner, monkeypatch, time_machine):
    time_machine.move_to(0, tick=False)
    monkeypatch.setattr(throttle, "WORK_ALLOWED_MS", throttle.LEAST_CHARGE_MS)
    assert panel(client).status_code == 200
    refused = panel(client)
    assert refused.status_code == 429
    assert refused["Retry-After"] == "60"
    assert panel(client, "total").status_code == 200
    assert panel(as_owner).status_code == 200

"""Stores a battle with all that it changes."""

from collections.abc import Iterable

from arena_site.common.database import execute, insert, inserting, updating
from arena_site.hourly import models
from arena_site.hourly.rules.milestones import Milestone
from arena_site.hourly.rules.play import Fought
from combat.models import Appearance, Battle, Hour, Record
from combat.rules.log_format import encode_log
from titles.storage import save_honors, save_reign, save_title


def battle_row(fought: Fought, hour: Hour) -> Battle:
    pairing, report, odds = fought.match.pairing, fought.report, fought.odds
    return Battle(
        hour=hour,
        slot=fought.match.slot,
        kind=pairing.kind.value,
        weight_class=pairing.weight_class.value if pairing.weight_class else "",
        first_id=pairing.first,
        second_id=pairing.second,
        first_luck=fought.luck[0],
        second_luck=fought.luck[1],
        seed=fought.seed,
        rules_version=hour.rules_version,
        outcome=report.outcome.value,
        rounds=report.rounds,
        first_health=report.health[0],
        second_health=report.health[1],
        first_chance=odds.first,
        second_chance=odds.second,
        winner_chance=None if report.outcome.winner is None else odds.of(report.outcome),
        log=encode_log(report.events),
    )


def appearance_rows(fought: Fought, battle_id: int) -> list[Appearance]:
    after = fought.settlement.fighters
    return [
        Appearance(
            gladiator_id=after[side].id,
            battle_id=battle_id,
            opponent_id=after[1 - side].id,
            result=fought.report.outcome.result_for(side).value,
            rating_before=fought.before[side].career.rating,
            rating=after[side].career.rating,
        )
        for side in (0, 1)
    ]


def milestone_rows(milestones: Iterable[Milestone], hour: Hour, battle_id: int | None) -> list[models.Milestone]:
    return [
        models.Milestone(
            gladiator_id=each.gladiator,
            hour=hour,
            battle_id=battle_id,
            turn=each.turn.value,
            weight_class=each.weight_class.value,
        )
        for each in milestones
    ]


def save_milestones(milestones: Iterable[Milestone], hour: Hour, battle_id: int | None = None) -> None:
    models.Milestone.objects.bulk_create(milestone_rows(milestones, hour, battle_id))


def save_battle(battle: Battle, fought: Fought) -> None:
    insert(battle)
    settlement = fought.settlement
    execute(
        inserting(*appearance_rows(fought, battle.pk)),
        *(updating(Record, {"gladiator_id": each.id}, Record.fields_for(each.career)) for each in settlement.fighters),
    )
    for before, after in zip(fought.before, settlement.fighters, strict=True):
        save_honors(before, after)
    for change in settlement.reigns:
        save_reign(change, battle.hour, battle.pk)
    if weight_class := fought.match.pairing.weight_class:
        save_title(weight_class, named_challenger=settlement.title.named_challenger)
    save_milestones(fought.milestones, battle.hour, battle.pk)

"""Stores battles with all that they change."""

from collections.abc import Iterable, Sequence

from arena_site.common.database import update_rows
from arena_site.hourly import models
from arena_site.hourly.rules.milestones import Milestone
from arena_site.hourly.rules.play import Fought
from combat.models import CAREER_FIELDS, Appearance, Battle, Hour, Record
from combat.rules.log_format import encode_log
from combat.rules.plans import plans_data
from titles.persistence import save_honors, save_reign, save_title


def battle_row(fought: Fought, hour: Hour) -> Battle:
    pairing, report, odds = fought.scheduled.pairing, fought.report, fought.odds
    return Battle(
        hour=hour,
        slot=fought.scheduled.slot,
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
        plans=plans_data(fought.plans),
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


def save_milestones(milestones: Iterable[Milestone], hour: Hour) -> None:
    """Saves milestones that no battle brought about."""
    models.Milestone.objects.bulk_create(milestone_rows(milestones, hour, None))


def save_battles(battles: Sequence[Battle], batch: Sequence[Fought]) -> None:
    """`battles` are the batch's rows, in the order fought."""
    stored = list(zip(Battle.objects.bulk_create(battles), batch, strict=True))
    Appearance.objects.bulk_create(row for battle, fought in stored for row in appearance_rows(fought, battle.pk))
    careers = {each.id: each.career for fought in batch for each in fought.settlement.fighters}
    rows = [(pk, *Record.fields_for(career).values()) for pk, career in careers.items()]
    update_rows(Record, ("gladiator_id", *CAREER_FIELDS), rows)
    for battle, fought in stored:
        _save_titles(battle, fought)
        if fought.plans:
            models.SealedPlan.objects.unspent().filter(gladiator__in=(battle.first_id, battle.second_id)).update(
                battle=battle
            )
    models.Milestone.objects.bulk_create(
        row for battle, fought in stored for row in milestone_rows(fought.milestones, battle.hour, battle.pk)
    )


def _save_titles(battle: Battle, fought: Fought) -> None:
    settlement = fought.settlement
    for before, after in zip(fought.before, settlement.fighters, strict=True):
        save_honors(before, after)
    for change in settlement.reigns:
        save_reign(change, battle.hour, battle.pk)
    if weight_class := fought.scheduled.pairing.weight_class:
        save_title(weight_class, named_challenger=settlement.title.named_challenger)

"""Moves entrants, titles and reigns between the database and the rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import QuerySet

from combat.models import CAREER_FIELDS, Hour, Record
from combat.rules.career import Career
from titles import models
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.eligibility import Entrant, Title
from titles.rules.settlement import ReignChange

_HONORS = ("stalls", "last_title_opponent", "belts")


def load_entrants(records: QuerySet[Record]) -> Iterator[Entrant]:
    honors = [f"gladiator__honors__{name}" for name in _HONORS]
    rows = records.values_list("gladiator", "gladiator__owner", "takes_title_shots", *honors, *CAREER_FIELDS)
    for gladiator, owner, takes_shots, stalls, opponent, belts, *career in rows.iterator(2000):
        belt_classes = models.Honors.read_belts(belts) if belts else ()
        yield Entrant(gladiator, owner, Career(*career), takes_shots, stalls or 0, opponent, belt_classes)


def load_titles() -> dict[WeightClass, Title]:
    reigns = {reign.weight_class: reign.state for reign in models.Reign.objects.current()}
    named = dict(models.Title.objects.values_list("weight_class", "named_challenger"))
    return {each: Title(reigns.get(each), named.get(each)) for each in CLASSES}


def honors_fields(entrant: Entrant) -> dict[str, Any]:
    return {
        "stalls": entrant.stalls,
        "last_title_opponent_id": entrant.last_title_opponent,
        "belts": " ".join(entrant.belts),
        "belt_count": len(entrant.belts),
        "belt_luck": sum(belt.luck for belt in entrant.belts),
    }


def save_honors(before: Entrant, after: Entrant) -> None:
    fields = honors_fields(after)
    if fields != honors_fields(before) and not models.Honors.objects.filter(pk=after.id).update(**fields):
        models.Honors.objects.create(gladiator_id=after.id, **fields)


def save_title(weight_class: WeightClass, **fields: Any) -> None:
    if not models.Title.objects.filter(pk=weight_class).update(**fields):
        models.Title.objects.create(weight_class=weight_class)
        models.Title.objects.filter(pk=weight_class).update(**fields)  # create() would refuse a challenger's bare id


def save_outlooks(outlooks: Mapping[WeightClass, dict[str, Any]]) -> None:
    rows = [models.Title(weight_class=each.value, outlook=data) for each, data in outlooks.items()]
    models.Title.objects.bulk_create(rows, update_conflicts=True, update_fields=["outlook"], unique_fields=["pk"])


def reign_fields(change: ReignChange, hour: Hour, battle_id: int | None) -> dict[str, Any]:
    """The columns of a reign's row that this change sets."""
    reign = change.reign
    fields: dict[str, Any] = {"title_wins": reign.title_wins}
    if reign.began == hour.elapsed:
        fields |= {"gladiator_id": reign.champion, "began_in_id": hour.number, "won_in_id": battle_id}
    if change.earned_belt:
        fields["belt_won_in_id"] = battle_id
    if change.ending:
        fields |= {"ending": change.ending.value, "ended_in_id": hour.number, "last_battle_id": battle_id}
        fields["hours"] = hour.elapsed - reign.began
    return fields


def save_reign(change: ReignChange, hour: Hour, battle_id: int | None) -> None:
    key = {"weight_class": change.weight_class.value, "began": change.reign.began}
    fields = reign_fields(change, hour, battle_id)
    if "won_in_id" in fields:
        models.Reign.objects.create(**key, **fields)
    else:
        models.Reign.objects.filter(**key).update(**fields)
